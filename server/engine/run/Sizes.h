#pragma once

#include "mlir/IR/Operation.h"

namespace mlird::engine::run {

/// 0 for what has no dimensions, or no known number of them.
unsigned rankOf(mlir::Value value);

/// Which dimensions of a function's values must be equal, as those that a matmul sums over are.
class Sizes {
public:
  explicit Sizes(mlir::Operation &function);

  using Dimension = std::pair<mlir::Value, unsigned>;
  /// The static size that a dimension must have, if an op says so.
  std::optional<int64_t> required(Dimension dimension) const;

private:
  void join(mlir::Operation &op);

  llvm::DenseMap<Dimension, std::vector<Dimension>> equals;
};

} // namespace mlird::engine::run
