#pragma once

#include "dialect/schema/Definition.h"
#include "mlir/IR/Operation.h"

// A project's op is registered with MLIR under its own name, with the traits, effects and
// interfaces of its record. So MLIR's own verifiers, pass manager, inliner and passes treat it as
// they would the real one, but for what only its C++ knows.

namespace mlird::engine {

/// Registers the op of a record, unless that has been done. The op is put in `owner`, which prints
/// it and may let it be inlined. The name must not be in use as that of an unregistered op.
mlir::RegisteredOperationName registerProjectOp(const schema::Definition &definition,
                                                mlir::Dialect &owner);

/// Null unless `registerProjectOp` has registered the op.
const schema::Definition *recordOf(mlir::Operation &op);

} // namespace mlird::engine
