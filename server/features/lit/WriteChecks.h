#pragma once

#include "features/Document.h"

namespace mlird::features {

/// The function around `range`, if a RUN line pipes an opt tool's usual output into FileCheck.
const Item *functionToCheck(const Document &document, Range range);

/// Replaces that function's directives with ones that match what the RUN line makes of it. It waits
/// for the passes.
llvm::Expected<std::vector<Edit>> writeChecks(Document &document, Range range);

} // namespace mlird::features
