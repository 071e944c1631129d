// RUN: %mlird preview --fold %s | FileCheck %s --implicit-check-not=llvm.mlir.
// RUN: %mlird preview --canonicalize %s | FileCheck %s --implicit-check-not=llvm.mlir.

func.func private @use(i32, i32, i32)

// CHECK-LABEL: func.func @repeated
// CHECK-DAG: %[[ZERO:.*]] = llvm.mlir.zero : i32
// CHECK-DAG: %[[UNDEF:.*]] = llvm.mlir.undef : i32
// CHECK-DAG: %[[POISON:.*]] = llvm.mlir.poison : i32
// CHECK-COUNT-2: call @use(%[[ZERO]], %[[UNDEF]], %[[POISON]])
// CHECK-NEXT: scf.if
// CHECK-NEXT: call @use(%[[ZERO]], %[[UNDEF]], %[[POISON]])
func.func @repeated(%flag: i1) {
  %z1 = llvm.mlir.zero : i32
  %u1 = llvm.mlir.undef : i32
  %p1 = llvm.mlir.poison : i32
  call @use(%z1, %u1, %p1) : (i32, i32, i32) -> ()
  %z2 = llvm.mlir.zero : i32
  %u2 = llvm.mlir.undef : i32
  %p2 = llvm.mlir.poison : i32
  call @use(%z2, %u2, %p2) : (i32, i32, i32) -> ()
  scf.if %flag {
    %z3 = llvm.mlir.zero : i32
    %u3 = llvm.mlir.undef : i32
    %p3 = llvm.mlir.poison : i32
    func.call @use(%z3, %u3, %p3) : (i32, i32, i32) -> ()
  }
  return
}

// CHECK-LABEL: func.func @materialized
// CHECK-DAG: %[[ZERO:.*]] = llvm.mlir.zero : i32
// CHECK-DAG: %[[UNDEF:.*]] = llvm.mlir.undef : i32
// CHECK-DAG: %[[POISON:.*]] = llvm.mlir.poison : i32
// CHECK-NEXT: call @use(%[[ZERO]], %[[UNDEF]], %[[POISON]])
func.func @materialized() {
  %zeros = llvm.mlir.zero : !llvm.struct<(i32)>
  %undefs = llvm.mlir.undef : !llvm.struct<(i32)>
  %poisons = llvm.mlir.poison : !llvm.struct<(i32)>
  %z = llvm.extractvalue %zeros[0] : !llvm.struct<(i32)>
  %u = llvm.extractvalue %undefs[0] : !llvm.struct<(i32)>
  %p = llvm.extractvalue %poisons[0] : !llvm.struct<(i32)>
  call @use(%z, %u, %p) : (i32, i32, i32) -> ()
  return
}
