// RUN: %mlird preview --inline %s > %t
// RUN: FileCheck %s --implicit-check-not=call < %t
// RUN: mlir-opt %t > %t.ours && mlir-opt --inline %s | diff - %t.ours

func.func private @exchange(%v: i32) -> i32 {
  %far = amdgpu.permlane_swap %v 16 : i32
  %near = amdgpu.swizzle_bitmode %far 31 0 1 : i32
  return %near : i32
}

// CHECK-LABEL: func.func @kernel(%lane: i32)
// CHECK-NEXT: %far = amdgpu.permlane_swap %lane 16
// CHECK-NEXT: %[[R:.*]] = amdgpu.swizzle_bitmode %far 31 0 1
// CHECK-NEXT: return %[[R]]
func.func @kernel(%lane: i32) -> i32 {
  %r = call @exchange(%lane) : (i32) -> i32
  return %r : i32
}
