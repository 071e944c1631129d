// SYNTAX TEST "source.tablegen" "MLIR in descriptions"

   let description = [{
     Prose names acme.add, and ```inline``` code.
//               ^^^^^^^^ string.unquoted.description.tablegen - support.function.operation.mlir
     ```mlir
     %0 = acme.add %a : i32
//   ^^ variable.other.value.mlir
//        ^^^^^^^^ support.function.operation.mlir
     ```
     ```c++
     op.erase();
//   ^^^^^^^^ - meta.embedded.block.mlir
     ```
     Prose again.
//   ^^^^^ - meta.embedded.block.mlir
     ```
     acme.add
//   ^^^^^^^^ support.function.operation.mlir
     ```
   }];

   let description = [{
     ```mlir
     acme.say "open }]; def A;
//                      ^^^ storage.type.tablegen - meta.embedded.block.mlir

   let description = [{
     ```
     acme.nop // CHECK: open }]; def B;
//                               ^^^ storage.type.tablegen - meta.embedded.block.mlir
