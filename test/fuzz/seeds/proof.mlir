func.func @a(%x: i8, %y: i8) -> i8 {
  %s = arith.shli %x, %y overflow<nsw> : i8
  %q = arith.divsi %s, %y : i8
  return %q : i8
}
// -----
func.func @b(%m: memref<4xf32>, %i: index) -> f32 {
  scf.forall (%j) in (2) {
    %w = memref.load %m[%j] : memref<4xf32>
    memref.store %w, %m[%j] : memref<4xf32>
  }
  %v = vector.load %m[%i] : memref<4xf32>, vector<2xf32>
  %r = vector.reduction <add>, %v : vector<2xf32> into f32
  return %r : f32
}
// -----
func.func @c(%t: tensor<2x4xi8>, %i: index) -> tensor<1x2xi8> {
  %p:2 = affine.delinearize_index %i into (2, 3) : index, index
  %s = tensor.extract_slice %t[%p#0, %p#1] [1, 2] [1, 1] : tensor<2x4xi8> to tensor<1x2xi8>
  return %s : tensor<1x2xi8>
}
// -----
func.func @d(%t: tensor<?x2xi8>, %u: tensor<2x2xi8>) -> tensor<?x2xi8> {
  %r = linalg.matmul ins(%t, %u : tensor<?x2xi8>, tensor<2x2xi8>) outs(%t : tensor<?x2xi8>) -> tensor<?x2xi8>
  return %r : tensor<?x2xi8>
}
