#pragma once

#include "dialect/docs/Entry.h"

namespace mlird::docs {

/// Whether the parser and verifier that are built in for `ours` could reject what another version
/// of MLIR, which defines it as `theirs`, accepts. Wording and documentation do not count.
bool wouldBeMisjudged(const Entry &theirs, const Entry &ours);

} // namespace mlird::docs
