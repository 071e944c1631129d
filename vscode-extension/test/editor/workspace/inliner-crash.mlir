// MLIR 22 crashes on every run when it inlines this call.
func.func private @stop() -> i32 { llvm.unreachable }
func.func @main() -> i32 {
  %code = call @stop() : () -> i32
  return %code : i32
}
