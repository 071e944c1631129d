// Click "Run test" or "Preview passes" above the next line. Then break a check and run it again.
// RUN: mlir-opt %s --split-input-file --verify-diagnostics --cse --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @twice_the_square
// CHECK-SAME: (%[[X:.*]]: i32)
// CHECK-NEXT: %[[SQUARE:.*]] = arith.muli %[[X]], %[[X]]
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[SQUARE]], %[[SQUARE]]
// CHECK-NEXT: return %[[SUM]]
func.func @twice_the_square(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %square = arith.muli %x, %x : i32
  %again = arith.muli %x, %x : i32
  %sum = arith.addi %square, %again : i32
  %same = arith.muli %sum, %one : i32
  return %same : i32
}

// -----

// An expected error is not a problem. Change the message, or mend the op, to see it become one.
func.func @mismatch(%x: i32) -> f32 {
  // expected-error @below {{doesn't match function result type}}
  return %x : i32
}
