#pragma once

#include "engine/analysis/facts/Evaluator.h"

namespace mlird::engine {

/// The elements that an op must find in one dimension of a memref, a tensor or a vector.
struct Access {
  mlir::Value source;
  unsigned dimension;
  /// The first index; and how many there are, and how far apart. Both are 1 if they are null.
  Bound first;
  mlir::OpFoldResult count, stride;
};

/// None for an op that has a meaning out of bounds, as a masked or a padded one has.
llvm::SmallVector<Access> accessesOf(mlir::Operation &op);

} // namespace mlird::engine
