module {
  func.func @sum(%data: memref<?xf32>, %n: index) -> f32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c-1_i4 = arith.constant -1 : i4
    %zero = arith.constant 0.0 : f32
    %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> (f32) {
      %x = memref.load %data[%i] : memref<?xf32>
      %next = arith.addf %sum, %x : f32
      scf.yield %next : f32
    }
    return %total : f32
  }
}
