// RUN: cp %s %t.mlir
// RUN: %mlird preview --fold --diff %t.mlir | FileCheck %s --implicit-check-not='{{^[-+] }}'
// RUN: cmp %s %t.mlir

// The odd spacing and the generic form are no change of the transformation's.
// CHECK: --- {{.*}}.mlir
// CHECK-NEXT: +++ {{.*}}.mlir (preview)
// CHECK-NEXT: @@
// CHECK: {{^-}} %one = arith.constant 1
// CHECK: {{^-}} %same = arith.muli %square, %one
// CHECK-NEXT: {{^-}} return %same
// CHECK-NEXT: {{^\+}} return %square
func.func @f(%x:i32)->i32 {
  %one = arith.constant 1 : i32
      %square = "arith.muli"(%x, %x) : (i32, i32) -> i32
  %same = arith.muli %square, %one : i32
  return %same : i32
}
