// SYNTAX TEST "source.mlir" "types and shapes"

   tensor<4x?xf32>
// ^^^^^^ support.type.builtin.mlir
//        ^ constant.numeric.dimension.mlir
//         ^ keyword.operator.dimension.mlir
//          ^ constant.numeric.dimension.mlir
//            ^^^ support.type.builtin.mlir

   vector<2x[4]xf8E4M3FN>
//           ^ constant.numeric.dimension.mlir
//              ^^^^^^^^ support.type.builtin.mlir

   tensor<0xf32>
//        ^ constant.numeric.dimension.mlir
//          ^^^ support.type.builtin.mlir

   memref<*xvector<4xbf16>>
//        ^ constant.numeric.dimension.mlir
//          ^^^^^^ support.type.builtin.mlir
//                   ^^^^ support.type.builtin.mlir

   tensor<4x!llvm.ptr>, !alias
//          ^^^^^^^^^ entity.name.type.mlir
//                      ^^^^^^ entity.name.type.mlir

   amdgpu.mfma 16x16x32
//             ^^ constant.numeric.dimension.mlir
//                   ^^ constant.numeric.dimension.mlir
