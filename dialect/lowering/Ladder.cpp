#include "dialect/lowering/Ladder.h"

namespace mlird::lowering {

llvm::ArrayRef<Rung> ladder() {
  using enum Level;
  static const Rung rungs[] = {
      {Buffers, "tosa.cond_if tosa.while_loop tosa.scatter", "tosa-to-scf"},
      {Buffers, "tosa.", "func.func(tosa-to-linalg-named)"},
      {Buffers, "tosa.", "func.func(tosa-to-linalg)"},
      {Buffers, "tosa.", "tosa-to-tensor"},
      {Buffers, "tosa.", "tosa-to-arith{include-apply-rescale=true}"},
      {Buffers, "tosa.const_shape", "canonicalize"},
      {Buffers, "#elementwise", "convert-elementwise-to-linalg"},
      {Buffers, "#sparse", "sparsification-and-bufferization"},
      {Buffers, "#tensor",
       "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops "
       "function-boundary-type-conversion=identity-layout-map}"},
      {Buffers, "#tensor",
       "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}"},
      {Buffers, "bufferization.to_", "canonicalize"},
      {Buffers, "bufferization.dealloc", "bufferization-lower-deallocations"},
      {Buffers, "bufferization.", "convert-bufferization-to-memref"},
      {Loops, "linalg.", "convert-linalg-to-loops"},
      {Loops, "vector.mask", "func.func(lower-vector-mask)"},
      {Loops, "vector.multi_reduction", "func.func(lower-vector-multi-reduction)"},
      {Loops, "vector.transfer_ vector.print", "convert-vector-to-scf"},
      {Loops, "memref.realloc", "expand-realloc"},
      {Loops, "memref.subview memref.expand_shape memref.collapse_shape",
       "expand-strided-metadata"},
      {Loops, "affine.delinearize_index affine.linearize_index", "affine-expand-index-ops"},
      {Loops, "affine.", "lower-affine"},
      {Loops, "complex.", "convert-complex-to-standard"},
      {Branches, "scf.", "convert-scf-to-cf"},
      {Llvm, "vector.", "convert-vector-to-llvm"},
      {Llvm, "math.", "convert-math-to-llvm"},
      {Llvm, "math.", "convert-math-to-libm"},
      {Llvm, "arith. cf. complex. func. index. memref. ub. vector. math. ptr.", "convert-to-llvm"},
      {Llvm, "builtin.unrealized_conversion_cast", "reconcile-unrealized-casts"},
  };
  return rungs;
}

} // namespace mlird::lowering
