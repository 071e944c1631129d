// RUN: %exits 1 %mlird check %s | FileCheck %s --implicit-check-not=error:

func.func @swizzle(%v: si32) -> si32 {
  // CHECK: signed-integer.mlir:[[#@LINE+4]]:8: error: 'amdgpu.swizzle_bitmode' op operand #0 must be {{.*}} but got 'si32' [signed-integer]
  // CHECK-NEXT: %r = amdgpu.swizzle_bitmode %v
  // CHECK-NEXT: {{^       \^$}}
  // CHECK-NEXT: note: operand #0 is 'src', here %v. Its integers must be signless: write i32 for si32.
  %r = amdgpu.swizzle_bitmode %v 31 0 1 : si32
  return %r : si32
}

// The explanation comes from TableGen, so any op has it.
func.func @add(%a: ui8) -> ui8 {
  // CHECK: :[[#@LINE+2]]:8: error: 'arith.addi' op {{.*}} [signed-integer]
  // CHECK: note: operand #0 is 'lhs', here %a. {{.*}} write i8 for ui8.
  %r = arith.addi %a, %a : ui8
  return %r : ui8
}
