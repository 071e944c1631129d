// SYNTAX TEST "source.mlir" "ops, values, blocks and symbols"

   func.func private @"a b"(%x: i32)
// ^^^^^^^^^ support.function.operation.mlir
//           ^^^^^^^ storage.modifier.mlir
//                   ^^^^^^ entity.name.function.symbol.mlir
//                          ^^ variable.other.value.mlir

   %r:2 = amdgpu.swizzle_bitmode %p#1 31 : si32 // why
// ^^ variable.other.value.mlir
//        ^^^^^^^^^^^^^^^^^^^^^^ support.function.operation.mlir
//                               ^^^^ variable.other.value.mlir
//                                    ^^ constant.numeric.mlir
//                                         ^^^^ support.type.builtin.mlir
//                                              ^^^^^^ comment.line.double-slash.mlir

   %c-1_i32 = "llvm.mlir.zero"() : () -> i32
// ^^^^^^^^ variable.other.value.mlir
//            ^^^^^^^^^^^^^^^^ support.function.operation.mlir
//                                    ^^ keyword.operator.arrow.mlir

   tensor.yield %0 : index
// ^^^^^^^^^^^^ support.function.operation.mlir
//                   ^^^^^ support.type.builtin.mlir

   ^bb1(%i: index):
// ^^^^ entity.name.label.mlir

   call @outer::@inner()
// ^^^^ support.function.operation.mlir
//      ^^^^^^ entity.name.function.symbol.mlir
//              ^^^^^^ entity.name.function.symbol.mlir

   scf.for %i = %a to %b step %c
//                 ^^ keyword.other.mlir
//                       ^^^^ keyword.other.mlir

   my.op into_i32 returned
//       ^^^^^^^^ - keyword.other.mlir support.type.builtin.mlir constant.numeric.mlir
//                ^^^^^^^^ - support.function.operation.mlir
