#pragma once

#include "engine/analysis/ir/ChunkState.h"
#include "engine/api/Messages.h"

namespace mlird::engine {

class Constants;

/// What MLIR knows of the value that is named at a place. `constants` may be null.
ValueFacts inspectValue(ChunkState &state, Occurrence occurrence, Constants *constants);

} // namespace mlird::engine
