#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// Gives one node its findings: those of Rules.h, of MLIR's verifiers, and of the checkers. The
/// nodes inside it must have been verified, since MLIR's region verifiers trust them.
void verifyNode(ChunkState &state, Node &node);

} // namespace mlird::engine
