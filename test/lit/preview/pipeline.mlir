// RUN: %mlird preview --pass-pipeline='builtin.module(func.func(cse))' %s | FileCheck %s
// RUN: %mlird preview --pass-pipeline=cse - < %s | FileCheck %s
// RUN: %mlird preview --pass-pipeline=cse,convert-arith-to-llvm %s | FileCheck %s --check-prefix=LOWERED
// RUN: %exits 2 %mlird preview --pass-pipeline=no-such-pass %s 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: %mlird preview --fold --diff %s 2>&1 | FileCheck %s --check-prefix=SAME --implicit-check-not=@@

// CHECK: %a = arith.muli %x, %x
// CHECK-NEXT: return %a, %a
// LOWERED: %[[A:.*]] = llvm.mul %x, %x
// LOWERED-NEXT: return %[[A]], %[[A]]
// BAD: bad pipeline: there is no pass 'no-such-pass'
// SAME: note: Nothing changes
func.func @f(%x: i32) -> (i32, i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  return %a, %b : i32, i32
}
