// RUN: %exits 1 %mlird check %s | FileCheck %s --implicit-check-not=error:

func.func @f() {
  // CHECK: :[[#@LINE+2]]:3: error: custom op 'retur' is unknown
  // CHECK: note: Did you mean '{{(func.)?}}return'?
  retur
}
