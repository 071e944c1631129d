// RUN: %exits 1 %mlird check %s | FileCheck %s --implicit-check-not=error:

func.func @array() {
  // CHECK: :[[#@LINE+1]]:8: error: 'spirv.Constant' op result type ('f32') does not match value type ('i32')
  %c = spirv.Constant [1 : i32, 2 : i32] : !spirv.array<2 x f32>
  return
}
