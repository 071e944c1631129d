#pragma once

#include "document/Revision.h"

namespace mlird::features {

/// Whether edits within one chunk leave it with fewer errors, and no new one. It asks a worker of
/// its own. A chunk too large to check in a moment is given the benefit.
Task<bool> removesAnError(const Revision &revision, std::vector<Edit> edits);

} // namespace mlird::features
