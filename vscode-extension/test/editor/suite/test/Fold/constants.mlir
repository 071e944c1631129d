// RUN: mlir-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @product
// CHECK-NEXT: arith.constant 41 : i32
func.func @product() -> i32 {
  %six = arith.constant 6 : i32
  %seven = arith.constant 7 : i32
  %product = arith.muli %six, %seven : i32
  return %product : i32
}
