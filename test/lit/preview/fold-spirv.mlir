// RUN: %mlird preview --fold %s | FileCheck %s --implicit-check-not=spirv.Constant

// CHECK-LABEL: func.func @scalar
// CHECK-NEXT: %a = spirv.Constant 7 : i32
// CHECK-NEXT: return %a, %a
func.func @scalar() -> (i32, i32) {
  %a = spirv.Constant 7 : i32
  %b = spirv.Constant 7 : i32
  return %a, %b : i32, i32
}

// CHECK-LABEL: func.func @vector
// CHECK-NEXT: %a = spirv.Constant dense<[1, 2]> : vector<2xi32>
// CHECK-NEXT: return %a, %a
func.func @vector() -> (vector<2xi32>, vector<2xi32>) {
  %a = spirv.Constant dense<[1, 2]> : vector<2xi32>
  %b = spirv.Constant dense<[1, 2]> : vector<2xi32>
  return %a, %b : vector<2xi32>, vector<2xi32>
}

// CHECK-LABEL: func.func @array
// CHECK-NEXT: %a = spirv.Constant [1 : i32, 2 : i32] : !spirv.array<2 x i32>
// CHECK-NEXT: return %a, %a
func.func @array() -> (!spirv.array<2 x i32>, !spirv.array<2 x i32>) {
  %a = spirv.Constant [1 : i32, 2 : i32] : !spirv.array<2 x i32>
  %b = spirv.Constant [1 : i32, 2 : i32] : !spirv.array<2 x i32>
  return %a, %b : !spirv.array<2 x i32>, !spirv.array<2 x i32>
}
