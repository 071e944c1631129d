#pragma once

#include "text/Text.h"

namespace mlird::engine {

/// The files that paths name, in order. A folder gives its MLIR files, but not its hidden folders'.
/// Those include a file with another suffix that lit's configuration lists, if a RUN line at its
/// top hands it to an opt tool.
std::vector<std::string> expandPaths(ArrayRef<std::string> paths, bool withBytecode = true);

} // namespace mlird::engine
