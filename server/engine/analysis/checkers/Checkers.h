#pragma once

#include <memory>

// The checkers that apply to every dialect.

namespace mlird::engine {

class Checker;
struct ChunkState;

/// MLIR keeps any attribute that an op does not know, so a misspelled one silently does nothing.
std::unique_ptr<Checker> makeAttributeSpellingChecker(ChunkState &state);

/// Finds the ops whose results are never used, and that have no other effect.
std::unique_ptr<Checker> makeUnusedResultChecker(ChunkState &state);

} // namespace mlird::engine
