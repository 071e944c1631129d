#pragma once

#include "engine/analysis/ir/ChunkState.h"

// The rules that MLIR checks over a whole function or file, and stops at the first breach of.
// Here each is checked for one node, in MLIR's words.

namespace mlird::engine {

/// That the names which the node defines are new, and that its locations exist.
void checkNames(ChunkState &state, const Node &node, std::vector<Finding> &findings);

/// That each value which the node uses exists and has the type that the node gives it.
void checkLooseUses(const Node &node, std::vector<Finding> &findings);

/// For a use that gives a value the type `written`, which it does not have.
Finding typeMismatch(Place use, Occurrence definition, mlir::Value value, mlir::Type written);

/// That an op's operands dominate it, and come from inside the nearest isolated op.
void checkOperands(ChunkState &state, mlir::Operation &op, std::vector<Finding> &findings);

/// The same for an operand of a stand-in, within one block. MLIR has no operand for it.
void checkUseByStandIn(ChunkState &state, const Item &op, const Ref &use, unsigned number,
                       Occurrence definition, std::vector<Finding> &findings);

/// That an op's regions have the right blocks, and each of those a terminator.
void checkBlocks(mlir::Operation &op, std::vector<Finding> &findings);
void checkTerminators(mlir::Region &region, std::vector<Finding> &findings);

/// The node of the last op that is written in a block; null if there is none.
Node *lastWrittenNode(mlir::Block &block);

} // namespace mlird::engine
