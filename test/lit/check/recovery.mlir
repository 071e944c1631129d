// RUN: %exits 1 %mlird check %s | FileCheck %s --implicit-check-not=error: --implicit-check-not=information:

func.func @mistakes(%a: f32) -> f32 {
  // CHECK: :[[#@LINE+1]]:8: information: mlird does not know the dialect 'mystery'{{.*}} [unknown-dialect]
  %r = mystery.twist %a : f32
  %q = mystery.turn %r : f32
  // CHECK: :[[#@LINE+1]]:23: error: use of undeclared SSA value name [undefined-value]
  %s = arith.addf %q, %missing : f32
  // CHECK: :[[#@LINE+2]]:8: error: custom op 'arith.adf' is unknown [unknown-op]
  // CHECK: note: Did you mean 'arith.addf'?
  %t = arith.adf %s, %a : f32
  // CHECK: :[[#@LINE+1]]:8: error: 'arith.addi' op
  %u = arith.addi %t, %t : f32
  return %u : f32
}
