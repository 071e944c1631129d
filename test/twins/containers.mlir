func.func @memory(%n: index, %value: f32) -> f32 {
  %zero = arith.constant 0 : index
  %buffer = memref.alloc(%n) {alignment = 16 : i64} : memref<?x4xf32>
  %scratch = memref.alloca() : memref<8x4xf32>
  %rows = memref.dim %buffer, %zero : memref<?x4xf32>
  memref.store %value, %buffer[%zero, %rows] : memref<?x4xf32>
  %fixed = memref.cast %buffer : memref<?x4xf32> to memref<8x4xf32>
  memref.copy %fixed, %scratch : memref<8x4xf32> to memref<8x4xf32>
  %old = memref.atomic_rmw addf %value, %scratch[%zero, %zero] : (f32, memref<8x4xf32>) -> f32
  %loaded = memref.load %scratch[%zero, %zero] : memref<8x4xf32>
  %view = memref.subview %scratch[0, 0] [2, 4] [1, 1] : memref<8x4xf32> to memref<2x4xf32, strided<[4, 1]>>
  memref.dealloc %buffer : memref<?x4xf32>
  return %loaded : f32
}

func.func @tensors(%n: index, %value: f32) -> tensor<?xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %filled = tensor.insert %value into %empty[%n] : tensor<?xf32>
  %element = tensor.extract %filled[%n] : tensor<?xf32>
  %pair = tensor.from_elements %element, %value : tensor<2xf32>
  %joined = tensor.concat dim(0) %pair, %pair : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %rank = tensor.rank %joined : tensor<4xf32>
  %made = tensor.generate %rank {
  ^bb0(%i: index):
    tensor.yield %element : f32
  } : tensor<?xf32>
  return %made : tensor<?xf32>
}

func.func @vectors(%buffer: memref<16xf32>, %at: index, %value: f32) -> f32 {
  %loaded = vector.load %buffer[%at] : memref<16xf32>, vector<4xf32>
  %spread = vector.broadcast %value : f32 to vector<4xf32>
  %fused = vector.fma %loaded, %spread, %loaded : vector<4xf32>
  %mask = vector.create_mask %at : vector<4xi1>
  vector.maskedstore %buffer[%at], %mask, %fused : memref<16xf32>, vector<4xi1>, vector<4xf32>
  %grid = vector.shape_cast %fused : vector<4xf32> to vector<2x2xf32>
  %turned = vector.transpose %grid, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %first = vector.extract %turned[0, 1] : f32 from vector<2x2xf32>
  %sum = vector.reduction <add>, %fused, %first : vector<4xf32> into f32
  vector.print %sum : f32 punctuation <comma>
  return %sum : f32
}
