#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// Verifies an item and everything in it, the innermost first.
void verifyAll(ChunkState &state, const Item &item);

/// Verifies all of a new chunk; or else the nodes that edits have made dirty, and those whose
/// verifiers may read them. Each op is verified on its own, so one error hides no other.
void verifyChunk(ChunkState &state);

} // namespace mlird::engine
