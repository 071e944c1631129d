#pragma once

#include "features/Document.h"

namespace mlird::features {

/// Whether edits within one chunk leave it with fewer errors, and no new one. It asks a
/// worker of its own, and waits. A chunk too large to check in a moment is given the benefit.
bool removesAnError(Document &document, std::vector<Edit> edits);

} // namespace mlird::features
