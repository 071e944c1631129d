// Chunks that give one named struct different bodies.
!node = !llvm.struct<"node", (i32, ptr)>
llvm.func @first(%node: !node) -> i32 {
  %value = llvm.extractvalue %node[0] : !node
  %zero = llvm.mlir.zero : !llvm.struct<"node", (i32, ptr)>
  llvm.return %value : i32
}

// -----

llvm.func @first(%node: !llvm.struct<"node", (f32)>) -> f32 {
  %value = llvm.extractvalue %node[0] : !llvm.struct<"node", (f32)>
  llvm.return %value : f32
}

// -----

#identity = affine_map<(d0) -> (d0)>
func.func @masked(%data: memref<8xf32>, %mask: vector<8xi1>, %i: index) -> vector<8xf32> {
  %pad = arith.constant 0.0 : f32
  %read = vector.mask %mask { vector.transfer_read %data[%i], %pad {permutation_map = #identity} : memref<8xf32>, vector<8xf32> } : vector<8xi1> -> vector<8xf32>
  "scf.execute_region"() ({
    vector.print %read : vector<8xf32>
    "scf.yield"() : () -> ()
  }) : () -> ()
  return %read : vector<8xf32>
}
