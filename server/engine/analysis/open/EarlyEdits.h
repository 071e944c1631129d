#pragma once

#include "engine/analysis/ir/ChunkState.h"

// An edit that comes while functions are still postponed. It need not wait for them if it stays in
// the body of one function, and names no symbol.

namespace mlird::engine {

/// The function that must be built before such an edit, then its neighbours; or none if the edit
/// must wait for all.
llvm::SmallVector<Item *> findNeedsOfEarlyEdit(const ChunkState &state, const Edit &edit);

bool isInBody(const Item &function, Range range);

/// Whether the change to the tree stayed inside the function, and can affect no other.
bool concernsOnly(const Item &function, const syntax::Change &change, const ChunkState &state);

} // namespace mlird::engine
