// RUN: %exits 1 %mlird check %s | FileCheck %s --implicit-check-not=error:

// CHECK: :[[#@LINE+1]]:1: error: MLIR crashes while parsing this op {{.*}} [mlir-crash]
func.func private @parser() attributes {sizes = array<index: 1>}

func.func @verifier(%a: vector<2xf16>, %b: f32) {
  // CHECK: :[[#@LINE+1]]:8: error: MLIR crashes while verifying this op {{.*}} [mlir-crash]
  %r = amdgpu.dpp %a %a row_shr(2 : i32) : vector<2xf16>
  // CHECK: :[[#@LINE+1]]:8: error: 'arith.addi' op
  %s = arith.addi %b, %b : f32
  return
}
