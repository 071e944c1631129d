// RUN: %mlird preview --canonicalize %s | FileCheck %s

// CHECK-LABEL: func.func @unused
// CHECK-NEXT: %kept = amdgpu.swizzle_bitmode %v 31 0 4
// CHECK-NEXT: return %kept
func.func @unused(%v: i32) -> i32 {
  %swizzled = amdgpu.swizzle_bitmode %v 31 0 1 : i32
  %shifted = amdgpu.dpp %v %v row_shr(2 : i32) : i32
  %kept = amdgpu.swizzle_bitmode %v 31 0 4 : i32
  return %kept : i32
}
