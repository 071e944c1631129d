#pragma once

#include "text/Text.h"

namespace mlird::engine {

/// The files that paths name, in order. A folder gives its MLIR files, but not its hidden folders'.
std::vector<std::string> expandPaths(ArrayRef<std::string> paths, bool withBytecode = true);

} // namespace mlird::engine
