// RUN: %exits 1 %mlird check %s | FileCheck %s --implicit-check-not=error:

!word = i32
func.func private @same(!llvm.struct<"pair", (i32, i32)>)
func.func private @first_only(!word)

// -----

// Neither the symbol nor the struct's body clashes with the first chunk's.
func.func private @same(!llvm.struct<"pair", (f32, f32)>)

func.func @caller(%a: i32) {
  // CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: {{.*}}'first_only' does not reference a valid function
  call @first_only(%a) : (i32) -> ()
  return
}

// -----

// CHECK: :[[#@LINE+1]]:{{[0-9]+}}: error: undefined symbol alias id 'word'
func.func private @same(!word)
