#pragma once

#include "engine/api/Problem.h"

namespace mlird::engine {

struct ChunkState;

/// How `mlir-opt -verify-diagnostics` would fare with the `expected-error` comments of a chunk.
/// Tests are written for MLIR's own order of checks and its stop at the first error, so this parses
/// and verifies the chunk as it does. It holds until the chunk is edited.
class ExpectationCheck {
public:
  explicit ExpectationCheck(ChunkState &state);

  /// Removes the problems that are expected, and those that MLIR would never reach after them.
  void filter(const ChunkState &state, bool reportsUnmet, std::vector<Problem> &problems) const;

private:
  /// Their ranges count from the start of the chunk.
  std::vector<Problem> unmet;
  bool hasExpectations = false;
  /// MLIR reports an error, and nothing that is not expected.
  bool failsAsExpected = false;
};

} // namespace mlird::engine
