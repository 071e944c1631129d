#pragma once

#include "engine/analysis/ChunkState.h"
#include "engine/api/Messages.h"

namespace mlird::engine {

class Constants;

/// What MLIR knows of the value that is named at a place. `constants` may be null.
ValueFacts inspectValue(ChunkState &state, Occurrence occurrence, Constants *constants);

/// `waveSize` is 0 for that of the op's chip.
OpFacts inspectOp(ChunkState &state, const Item &item, unsigned waveSize);

} // namespace mlird::engine
