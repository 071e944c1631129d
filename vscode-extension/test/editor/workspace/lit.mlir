// RUN: mlir-opt %s --cse --canonicalize | FileCheck %s

// CHECK-LABEL: @identity
// CHECK-NEXT: return
func.func @identity(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}
