// MLIR 22 divides by zero once it has inlined this call.
func.func private @split(%n: index) -> index {
  %parts:2 = affine.delinearize_index %n into (2, %n) : index, index
  return %parts#1 : index
}
func.func @main() -> index {
  %zero = arith.constant 0 : index
  %part = call @split(%zero) : (index) -> index
  return %part : index
}
