#pragma once

#include "engine/analysis/facts/Ranges.h"
#include "engine/analysis/facts/Threads.h"
#include "mlir/IR/AffineMap.h"

namespace mlird::engine {

/// A number that is given outright, or the least or the greatest of an affine map's results.
struct Bound {
  mlir::OpFoldResult direct;
  mlir::AffineMap map;
  mlir::ValueRange operands;
  bool takesGreatest = false;
  /// Its bits are read without a sign, as `scf.for unsigned` reads them.
  bool isUnsigned = false;

  llvm::SmallVector<mlir::Value> inputs() const;
};

/// One induction variable of a loop.
struct Counter {
  mlir::Value variable;
  Bound lower, upper, step;
};

/// None if an op is no loop, or does not tell its bounds.
llvm::SmallVector<Counter, 1> countersOf(mlir::Operation &op);

/// Computes integers by the ops' own folders, for one choice of loop counters and thread ids.
class Evaluator {
public:
  explicit Evaluator(Ranges &ranges) : ranges(ranges) {}

  /// Nothing takes the value away again.
  void assign(mlir::Value counter, std::optional<int64_t> number);
  void assign(Id id, std::optional<int64_t> number);

  /// Null if it is not known.
  mlir::Attribute constantOf(mlir::Value value, unsigned depth = 0);
  std::optional<int64_t> numberOf(mlir::OpFoldResult value);
  std::optional<int64_t> numberOf(const Bound &bound);
  /// Each of the map's results, or none at all.
  llvm::SmallVector<int64_t> numbersOf(mlir::AffineMap map, mlir::ValueRange operands);
  std::optional<int64_t> tripsOf(const Counter &counter);
  std::optional<int64_t> sizeOf(mlir::Value shaped, unsigned dimension);

private:
  mlir::Attribute compute(mlir::Value value, unsigned depth);

  Ranges &ranges;
  llvm::DenseMap<mlir::Value, int64_t> counters;
  std::array<std::optional<int64_t>, Id::count> ids;
  /// For the present choice.
  llvm::DenseMap<mlir::Value, mlir::Attribute> known;
  llvm::DenseMap<std::pair<mlir::Value, unsigned>, std::optional<int64_t>> sizes;
};

} // namespace mlird::engine
