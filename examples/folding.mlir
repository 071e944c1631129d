// Run "MLIR: Preview Folding", or "MLIR: Preview Passes on This File..." with `cse,canonicalize`.
// The inlay hints already show what constant propagation knows.

func.func @tile_bytes(%tiles: i32) -> i32 {
  %side = arith.constant 16 : i32
  %width = arith.constant 4 : i32
  %elements = arith.muli %side, %side : i32
  %bytes = arith.muli %elements, %width : i32
  %total = arith.muli %tiles, %bytes : i32
  return %total : i32
}

// Repeated constants become one.
func.func @null_pair() -> (!llvm.ptr, !llvm.ptr) {
  %first = llvm.mlir.zero : !llvm.ptr
  %second = llvm.mlir.zero : !llvm.ptr
  return %first, %second : !llvm.ptr, !llvm.ptr
}

func.func @unit_vectors() -> (vector<2xf32>, vector<2xf32>) {
  %first = spirv.Constant dense<[1.0, 0.0]> : vector<2xf32>
  %second = spirv.Constant dense<[1.0, 0.0]> : vector<2xf32>
  return %first, %second : vector<2xf32>, vector<2xf32>
}
