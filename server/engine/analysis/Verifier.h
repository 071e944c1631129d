#pragma once

#include "engine/analysis/ChunkState.h"

namespace mlird::engine {

/// Verifies the nodes that are due, those around them, and those that had findings. Each op is
/// verified on its own, so one error hides no other.
void verifyChunk(ChunkState &state);

} // namespace mlird::engine
