// MLIR 22 crashes when it folds from_extents of poison.
func.func @extents() -> !shape.shape {
  %p = ub.poison : index
  %again = ub.poison : index
  %shape = shape.from_extents %p, %again : index, index
  return %shape : !shape.shape
}
