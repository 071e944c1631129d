#pragma once

#include "document/Revision.h"

namespace mlird::features {

enum class Trial : uint8_t { Works, NotRun, Fails };

/// Whether edits within one chunk add no error and, if the problem is one of MLIR's errors, leave
/// fewer. It asks a worker of its own. A chunk that is too large to check in a moment is not tried.
Task<Trial> tryEdits(const Revision &revision, const Problem &problem, std::vector<Edit> edits);

} // namespace mlird::features
