#pragma once

#include "engine/analysis/ir/ChunkState.h"
#include "engine/api/Messages.h"

namespace mlird::engine {

class Constants;

class Facts;

/// `constants` and `analyses` keep what they find out for the request's other values.
ValueFacts inspectValue(ChunkState &state, Occurrence occurrence, const Inspect &request,
                        Constants &constants, Facts &analyses);

} // namespace mlird::engine
