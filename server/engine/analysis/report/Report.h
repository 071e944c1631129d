#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// Makes problems of a chunk's findings, less those that are held back.
void reportFindings(ChunkState &state, std::vector<Problem> &problems);

/// Adds one problem for each unknown dialect of a chunk that has none in `problems` yet.
void reportUnknownDialects(ChunkState &state, std::vector<Problem> &problems);

} // namespace mlird::engine
