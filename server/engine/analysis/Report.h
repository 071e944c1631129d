#pragma once

#include "engine/analysis/ChunkState.h"

namespace mlird::engine {

/// Adds a chunk's findings, less those that follow from others, and its unused results.
void reportFindings(const ChunkState &state, std::vector<Problem> &problems);

/// Adds one problem for each unknown dialect of a chunk that has none in `problems` yet.
void reportUnknownDialects(ChunkState &state, std::vector<Problem> &problems);

} // namespace mlird::engine
