#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// How a finding depends on something that is broken or unknown, for the log; or empty. It is
/// the only judge of that: a finding that it lets through is reported.
StringRef whyHeldBack(ChunkState &state, const Node &node, const Finding &finding);

} // namespace mlird::engine
