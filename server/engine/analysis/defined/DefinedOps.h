#pragma once

#include "dialect/schema/Definition.h"
#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// Whether an item that names a symbol may be what defines it.
bool mayDefineSymbol(const Item &op, Name symbol);

/// Checks an op of a dialect that MLIR lacks, as far as that is certain: that it exists in the
/// project's `.td` files, that its operands do, and what its generated verifier would check.
/// Gives its definition if it has one, and passes.
const schema::Definition *checkDefinedOp(ChunkState &state, const Node &node,
                                         std::vector<Finding> &findings);

} // namespace mlird::engine
