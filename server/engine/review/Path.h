#pragma once

#include "engine/analysis/facts/Evaluator.h"
#include "llvm/ADT/SetVector.h"

namespace mlird::engine {

/// One thing that must happen for a run to get to an op.
struct Gate {
  enum Kind : uint8_t {
    /// One counter of a loop has a value.
    Loop,
    /// An op enters `region`.
    Region,
    /// A terminator goes to `block`.
    Branch,
    Assertion,
    /// Something that cannot be computed, such as an unknown op entering its region.
    Opaque,
  } kind;
  mlir::Operation *op;
  mlir::Block *block = nullptr;
  Counter counter;
  /// The values that decide it.
  llvm::SmallVector<mlir::Value> inputs;

  /// For all but a loop. Nothing if that cannot be told.
  std::optional<bool> isOpen(Evaluator &evaluator) const;
};

/// The gates between the start of a function and one of its ops, the outermost first.
std::vector<Gate> pathTo(mlir::Operation &op, mlir::Operation &function,
                         llvm::ArrayRef<mlir::Operation *> assertions);

/// What some values are computed from.
struct Dependencies {
  explicit Dependencies(mlir::ValueRange values);

  /// Block arguments, and the results of ops that have effects or regions.
  llvm::SmallSetVector<mlir::Value, 4> leaves;
  std::array<mlir::Value, Id::count> ids;
  /// The integer constants on the way.
  llvm::SmallSetVector<int64_t, 4> numbers;
};

} // namespace mlird::engine
