#pragma once

#include "mlir/IR/Operation.h"

// What a value has to do with a GPU's threads.

namespace mlird::engine {

/// One coordinate of a thread in its block, or of a block in the grid.
struct Id {
  bool isOfBlock;
  unsigned dimension;

  unsigned index() const { return 3 * isOfBlock + dimension; }
  static constexpr unsigned count = 6;
};

/// The id that a value is, as that of `gpu.thread_id x` or an argument of `gpu.launch`.
std::optional<Id> idOf(mlir::Value value);

/// How many values an id has at an op, as a constant or as a value of `gpu.launch`; or null.
mlir::OpFoldResult extentOf(Id id, mlir::Operation &op);

/// Among which threads a value is the same. Each includes those before it.
enum class Uniformity : uint8_t { Workgroup, Wave, DependsOnThread, Unknown };

class Uniformities {
public:
  Uniformity of(mlir::Value value, unsigned depth = 0);

private:
  Uniformity ofArgument(mlir::BlockArgument argument, unsigned depth);
  Uniformity ofResult(mlir::Operation &op, unsigned depth);
  Uniformity ofAll(mlir::ValueRange values, unsigned depth);

  llvm::DenseMap<mlir::Value, Uniformity> known;
};

/// Whether an op stands in a kernel, or in another function of a `gpu.module`.
bool isOnGpu(mlir::Operation &op);

} // namespace mlird::engine
