#pragma once

#include "features/Document.h"

namespace mlird::features {

/// The name and description of each pass that a preview can run. It waits for the project's tool.
llvm::Expected<std::vector<std::pair<std::string, std::string>>>
listPasses(const Document &document);

} // namespace mlird::features
