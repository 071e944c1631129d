#pragma once

#include "mlir/IR/Operation.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"

namespace mlir {
class DataFlowSolver;
}

namespace mlird::engine {

/// Whether an op is a loop that compares its counter without a sign.
bool isUnsignedLoop(mlir::Operation &op);

/// What MLIR's dataflow analyses know of a verified function. A range holds every value that can
/// occur, and perhaps more: to pass a bound, it must lie wholly beyond it.
class Ranges {
public:
  explicit Ranges(mlir::Operation &function);
  ~Ranges();

  /// Nothing if it is no integer, or may be any.
  std::optional<mlir::ConstantIntRanges> of(mlir::Value value);
  bool isDead(mlir::Block &block);

  /// The width that the function's data layout gives to an `index`.
  const unsigned indexBits;

private:
  /// The analyses run when they are first needed. Null if they fail.
  mlir::DataFlowSolver *solved();

  mlir::Operation &function;
  std::optional<std::unique_ptr<mlir::DataFlowSolver>> solver;
};

} // namespace mlird::engine
