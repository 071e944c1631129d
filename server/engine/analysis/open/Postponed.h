#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// The functions of a chunk that can be checked apart from each other, in order: what is in one
/// makes no difference to any op outside it.
std::vector<Item *> findIndependentFunctions(ChunkState &state);

/// Builds those of the chunk's postponed functions that are `wanted`.
void buildPostponed(ChunkState &state, llvm::function_ref<bool(const Item &)> wanted);

/// Gives each postponed function that a built op calls its header, for the call's verifier.
void buildCalledHeaders(ChunkState &state);

} // namespace mlird::engine
