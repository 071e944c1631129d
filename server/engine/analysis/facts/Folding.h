#pragma once

#include "mlir/IR/Operation.h"

namespace mlird::engine {

/// The constant that an op's folder makes of one of its results, or null. `constantOf` gives that
/// of any other value, or null. The op stays as it is.
mlir::Attribute foldResult(mlir::OpResult result,
                           llvm::function_ref<mlir::Attribute(mlir::Value)> constantOf);

} // namespace mlird::engine
