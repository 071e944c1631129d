// MLIR 22 divides by zero when it folds this op.
func.func @split() -> index {
  %zero = arith.constant 0 : index
  %again = arith.constant 0 : index
  %parts:2 = affine.delinearize_index %zero into (2, %again) : index, index
  return %parts#1 : index
}
