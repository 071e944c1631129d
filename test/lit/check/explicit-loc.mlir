// RUN: %exits 1 %mlird check %s | FileCheck %s --implicit-check-not=error:

func.func @located(%a: f32) {
  // CHECK: explicit-loc.mlir:[[#@LINE+1]]:8: error: 'arith.addi' op
  %x = arith.addi %a, %a : f32 loc("model.py":70:3)
  // CHECK: explicit-loc.mlir:[[#@LINE+1]]:8: error: 'arith.muli' op
  %y = arith.muli %a, %a : f32 loc(unknown)
  // CHECK: explicit-loc.mlir:[[#@LINE+1]]:8: error: 'arith.subi' op
  %z = arith.subi %a, %a : f32 loc(#trailing)
  return
}
#trailing = loc("model.py":72:3)
