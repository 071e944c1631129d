#pragma once

#include "engine/api/Messages.h"

namespace mlird::engine {

struct ChunkState;

/// Parses and verifies a chunk in one go, as `mlir-opt` does. Nothing if that would not tell what
/// the real tool says, as with an unknown dialect, or if the chunk is too large to do on each key.
std::optional<Replay> replay(ChunkState &state);

} // namespace mlird::engine
