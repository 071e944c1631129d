#pragma once

#include "engine/analysis/ir/ChunkState.h"

namespace mlird::engine {

/// The nearest op around a value that is isolated from above.
mlir::Operation *functionAround(mlir::Value value);
/// Whether it is valid throughout, and small enough to analyse while the user waits.
bool isAnalysable(mlir::Operation &function);

/// Finds the values that are constants, on copies of the IR. One instance serves one request.
class Constants {
public:
  /// Null if the value is not known to be one.
  mlir::Attribute valueOf(mlir::Value value, Context &context);

private:
  bool propagate(mlir::Operation &function, Context &context);
  mlir::Attribute fold(mlir::Value value, unsigned depth);

  llvm::DenseMap<mlir::Value, mlir::Attribute> known;
  /// For each function seen, whether `known` has all of its values.
  llvm::DenseMap<mlir::Operation *, bool> propagated;
};

} // namespace mlird::engine
