// RUN: %mlird preview --inline %s > %t
// RUN: FileCheck %s --implicit-check-not=call < %t
// RUN: mlir-opt %t > %t.ours && mlir-opt --inline %s | diff - %t.ours

func.func private @fill(%n: index, %x: f32) -> tensor<?xf32> {
  %filled = tensor.generate %n {
  ^body(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %changed = tensor.insert %x into %filled[%n] : tensor<?xf32>
  return %changed : tensor<?xf32>
}

// CHECK-LABEL: func.func @main
// CHECK-NEXT: %filled = tensor.generate %size
// CHECK-NEXT: ^body(%i: index):
// CHECK-NEXT: tensor.yield %value
// CHECK: tensor.insert %value into %filled[%size]
func.func @main(%size: index, %value: f32) -> tensor<?xf32> {
  %t = call @fill(%size, %value) : (index, f32) -> tensor<?xf32>
  return %t : tensor<?xf32>
}
