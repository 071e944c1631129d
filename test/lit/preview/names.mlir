// RUN: %mlird preview --canonicalize %s > %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt %t > %t.ours && mlir-opt --canonicalize %s | diff - %t.ours

// CHECK: #shifted = affine_map<(d0) -> (d0 + 1)>
#shifted = affine_map<(d0) -> (d0 + 1)>

// CHECK: func.func private @pair(f32) -> (i32, i32) attributes {map = #shifted}
func.func private @pair(f32) -> (i32, i32) attributes {map = #shifted}

// CHECK: func.func @names(%data: f32, %flag: i1)
// CHECK-NEXT: %both:2 = call @pair(%data)
// CHECK-NEXT: %low, %high = call @pair(%data)
// CHECK-NEXT: %42 = arith.muli %both#1, %low
// CHECK-NEXT: cf.cond_br %flag, ^square, ^done(%high : i32)
// CHECK-NEXT: ^square:
// CHECK-NEXT: %7 = arith.muli %42, %42
// CHECK-NEXT: cf.br ^done(%7 : i32)
// CHECK-NEXT: ^done(%result: i32):
// CHECK-NEXT: return %result
func.func @names(%data: f32, %flag: i1) -> i32 {
  %zero = arith.constant 0 : i32
  %both:2 = call @pair(%data) : (f32) -> (i32, i32)
  %low, %high = call @pair(%data) : (f32) -> (i32, i32)
  %same = arith.addi %both#1, %zero : i32
  %42 = arith.muli %same, %low : i32
  cf.cond_br %flag, ^square, ^done(%high : i32)
^square:
  %7 = arith.muli %42, %42 : i32
  cf.br ^done(%7 : i32)
^done(%result: i32):
  return %result : i32
}
