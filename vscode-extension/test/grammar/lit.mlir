// SYNTAX TEST "source.mlir" "lit and FileCheck comments"

   // RUN: mlir-opt %s --cse | FileCheck %s
// ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ comment.line.double-slash.mlir
//    ^^^^ keyword.control.lit.mlir
//                  ^^ variable.language.substitution.mlir
//                           ^ keyword.operator.shell.mlir

   // CHECK-NEXT: %[[SUM:.*]] = add %[[X]], {{[0-9]+}} end
//    ^^^^^^^^^^^ keyword.control.filecheck.mlir
//                   ^^^ variable.other.filecheck.mlir
//                       ^^ string.regexp.filecheck.mlir
//                                     ^ variable.other.filecheck.mlir
//                                            ^^^^^^ string.regexp.filecheck.mlir
//                                                     ^^^ - string.regexp.filecheck.mlir

   // GFX9: [[V:%[a-z]]] tail [[#N+1]]
//    ^^^^^ keyword.control.filecheck.mlir
//              ^^^^^^ string.regexp.filecheck.mlir
//                       ^^^^ - string.regexp.filecheck.mlir
//                              ^^^^ variable.other.filecheck.mlir

   // wave64-COUNT-2: op
//    ^^^^^^^^^^^^^^^ keyword.control.filecheck.mlir

   // CHECK{LITERAL}: [[X]]
//    ^^^^^^^^^^^^^^^ keyword.control.filecheck.mlir
//                      ^ - variable.other.filecheck.mlir

   // TODO: not a directive
//    ^^^^^ - keyword.control.filecheck.mlir

   // Note: nor this [[X]]
//    ^^^^^^^^^^^^^^^^^^^^ - keyword.control.filecheck.mlir variable.other.filecheck.mlir

   return // expected-error@+1 {{no terminator}}
//           ^^^^^^^^^^^^^^ keyword.control.expectation.mlir
//                         ^^^ constant.numeric.designator.mlir
//                               ^^^^^^^^^^^^^ string.unquoted.expectation.mlir

   // expected-note-re @below {{value {{.*}}}}
//    ^^^^^^^^^^^^^^^^ keyword.control.expectation.mlir
//                     ^^^^^^ constant.numeric.designator.mlir

   // CHECK: {{never closed
   return
// ^^^^^^ - comment.line.double-slash.mlir
