#pragma once

#include "engine/analysis/ChunkState.h"

namespace mlird::engine {

/// Whether a finding may be no more than the effect of another error, or of a dialect that we lack.
/// Such a one is not reported: a false error is worse than a late one.
bool mayFollowFromAnother(const ChunkState &state, const Node &node, const Finding &finding);

} // namespace mlird::engine
