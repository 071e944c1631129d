#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// Whether a finding depends on something that is broken or unknown, and so is held back. It is
/// the only judge of that: a finding that it lets through is reported.
bool isHeldBack(ChunkState &state, const Node &node, const Finding &finding);

} // namespace mlird::engine
