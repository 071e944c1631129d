#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// Builds a fresh chunk far enough for its verdict. If it is large, a copy of this process checks
/// half of its functions meanwhile. Those in which that finds nothing to report are postponed.
/// If its functions cannot be halved, the copy verifies half of its ops instead.
void buildInHalves(ChunkState &state);

} // namespace mlird::engine
