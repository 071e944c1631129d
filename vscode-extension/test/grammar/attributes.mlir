// SYNTAX TEST "source.mlir" "attributes and literals"

   {gpu.kernel = true, index = -1.5e-3, bits = 0x7FC0}
//  ^^^^^^^^^^ entity.other.attribute-name.mlir
//               ^^^^ constant.language.mlir
//                     ^^^^^ entity.other.attribute-name.mlir
//                             ^^^^^^^ constant.numeric.mlir
//                                             ^^^^^^ constant.numeric.hex.mlir

   #set = affine_set<(d0) : (d0 mod 2 >= 0)>
// ^^^^ variable.other.constant.attribute.mlir
//        ^^^^^^^^^^ storage.type.attribute.mlir
//                    ^^ - constant.numeric.mlir
//                              ^^^ keyword.other.mlir
//                                    ^^ keyword.operator.comparison.mlir

   dense<0xFF> : tensor<i8>
//       ^^^^ constant.numeric.hex.mlir

   loc("a//b.mlir\0A\q":1:2)
// ^^^ keyword.other.mlir
//       ^^^^^^^^ string.quoted.double.mlir - comment.line.double-slash.mlir
//               ^^^ constant.character.escape.mlir
//                  ^^ invalid.illegal.escape.mlir

   {name = "never closed
//         ^^^^^^^^^^^^^ string.quoted.double.mlir

   return
// ^^^^^^ support.function.operation.mlir - string.quoted.double.mlir

   {-# dialect_resources: {} #-}
// ^^^ keyword.control.metadata.mlir
//                           ^^^ keyword.control.metadata.mlir
