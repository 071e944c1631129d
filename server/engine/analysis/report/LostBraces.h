#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// Whether a finding comes from text that a missing `}` has given to the wrong op.
bool followsFromLostBrace(const ChunkState &state, const Item &item, const Finding &finding);

} // namespace mlird::engine
