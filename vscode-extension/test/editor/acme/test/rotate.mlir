// RUN: acme-opt %s --allow-unregistered-dialect | FileCheck %s
// RUN: acme-opt %s --allow-unregistered-dialect --pass-pipeline='builtin.module(cse, symbol-dce)'

// CHECK: acme.rotate
func.func @swap_halves(%word: i32) -> i32 {
  %swapped = "acme.rotate"(%word) {amount = 16 : i32} : (i32) -> i32
  return %swapped : i32
}
