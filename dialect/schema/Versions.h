#pragma once

#include "dialect/schema/Definition.h"

namespace mlird::schema {

/// Whether the parser and verifier that are built in for `ours` could reject what another version
/// of MLIR, which defines it as `theirs`, accepts. Wording and documentation do not count.
bool wouldBeMisjudged(const Definition &theirs, const Definition &ours);

} // namespace mlird::schema
