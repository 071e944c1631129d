// All of this verifies, and none of it is right. Hover over %next, %i and %scratch too.

func.func @shift_left(%data: memref<16xf32>) {
  affine.for %i = 0 to 16 {
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %value = memref.load %data[%next] : memref<16xf32>
    affine.store %value, %data[%i] : memref<16xf32>
  }
  return
}

func.func @read_late(%x: f32) -> f32 {
  %scratch = memref.alloc() : memref<f32>
  memref.store %x, %scratch[] : memref<f32>
  memref.dealloc %scratch : memref<f32>
  %value = memref.load %scratch[] : memref<f32>
  return %value : f32
}

// A matmul adds to what its output holds. The quick fix fills it with zero first.
func.func @product(%a: tensor<4x8xf32>, %b: tensor<8x4xf32>) -> tensor<4x4xf32> {
  %empty = tensor.empty() : tensor<4x4xf32>
  %c = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x4xf32>)
                     outs(%empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %c : tensor<4x4xf32>
}
