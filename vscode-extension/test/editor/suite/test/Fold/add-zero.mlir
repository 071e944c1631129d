// RUN: mlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @add_zero
// CHECK-NEXT: return
func.func @add_zero(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}
