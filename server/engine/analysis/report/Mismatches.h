#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// A use gives a value another type than its definition does. Whether the use may be right: the two
/// types may be one, or the definition has an error that is about this very type.
bool mayBeRightUse(ChunkState &state, const Node &user, const Finding &mismatch,
                   unsigned depth = 0);

} // namespace mlird::engine
