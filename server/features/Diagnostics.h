#pragma once

#include "features/Document.h"

namespace mlird::features {

/// What the user sees of a settled document: MLIR's verdict, with what the docs can add to it.
std::vector<Problem> diagnostics(const Document &document);

} // namespace mlird::features
