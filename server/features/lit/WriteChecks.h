#pragma once

#include "document/Revision.h"

namespace mlird::features {

/// The function around `range`, if a RUN line pipes an opt tool's usual output into FileCheck.
const Item *functionToCheck(const Snapshot &snapshot, Range range);

/// Replaces that function's directives with ones that match what the RUN line makes of it.
Task<llvm::Expected<std::vector<Edit>>> writeChecks(const Revision &revision, Range range);

} // namespace mlird::features
