// RUN: %mlird preview --fold %s > %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt %t

// Two attributes that differ, yet print the same.
// CHECK: module attributes {my.left = #left, my.right = #right}
#left = affine_map<(i, j) -> ((i + j) + 5)>
#right = affine_map<(i, j) -> (i + (j + 5))>
module attributes {my.left = #left, my.right = #right} {}
