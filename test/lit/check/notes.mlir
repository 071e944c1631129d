// RUN: %exits 1 %mlird check %s | FileCheck %s --implicit-check-not=error:

func.func private @twice()
func.func private @twice()
// CHECK: notes.mlir:[[#@LINE-1]]:19: error: redefinition of symbol named 'twice' [redefinition]
// CHECK: notes.mlir:[[#@LINE-3]]:19: note: see existing symbol definition here
// CHECK-NEXT: func.func private @twice()
