#pragma once

#include "engine/run/proof/Machine.h"
#include "mlir/IR/AffineMap.h"
#include "llvm/ADT/SmallBitVector.h"

// What ops mean, as MLIR's documentation states it.

namespace mlird::engine::proof {

/// The results of an op, after its effects. A pure op with no meaning is an unknown function of its
/// operands.
Values meaningOf(Machine &machine, mlir::Operation &op);

/// Each gives nothing for an op that is not of its kind.
using Meaning = std::optional<Values>(Machine &, mlir::Operation &);
Meaning meaningOfControl, meaningOfElementwise, meaningOfTensorOp, meaningOfVectorOp,
    meaningOfMemoryOp, meaningOfIndexOp;

/// Whether a terminator only hands its operands to the op around it.
bool isPlainExit(mlir::Operation &terminator);
/// When a terminator goes to its first successor, and not to its second.
Term jumpCondition(Machine &machine, mlir::Operation &terminator);

/// What the elementwise op of that name makes of some scalars, with the flags that `op` has.
Scalar compute(Machine &machine, llvm::StringRef name, mlir::Operation &op,
               llvm::ArrayRef<Scalar> operands, mlir::Type from, mlir::Type to);

Terms apply(Machine &machine, mlir::AffineMap map, llvm::ArrayRef<Term> operands);

/// The parts of a tensor or a memref that all slices have.
struct Slice {
  Slice(Machine &machine, mlir::Operation &op);
  Terms positionInWhole(llvm::ArrayRef<int64_t> position) const;
  void insert(Machine &machine, const Value &part, Value &whole) const;

  Terms offsets;
  Shape sizes, strides;
};
/// The shape of a type, with operands for its dynamic sizes.
Shape shapeOf(Machine &machine, mlir::ShapedType type, mlir::ValueRange dynamicSizes);
/// `shape` without the dimensions that a slice drops.
Shape without(llvm::ArrayRef<int64_t> shape, const llvm::SmallBitVector &dropped);

} // namespace mlird::engine::proof
