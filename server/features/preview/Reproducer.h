#pragma once

#include "features/preview/Preview.h"

namespace mlird::features {

/// A file on which `mlir-opt` fails as a preview did.
std::string reproducerOf(const Preview &failed, const PreviewRequest &request);

} // namespace mlird::features
