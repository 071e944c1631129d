#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// Brings a chunk's nodes up to date with a change of its items, and marks what must be verified
/// again. It builds the new items alone where it can, and the op around them where that is in
/// doubt.
void applyChange(ChunkState &state, syntax::Change &change);

} // namespace mlird::engine
