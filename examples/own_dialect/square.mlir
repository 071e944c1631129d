// The npu dialect is only in Npu.td. Hover over an op, press F12 on it, or type "npu.".
// The second function has a deliberate error.

func.func @square(%queue: !npu.queue, %m: memref<64x16xf16>, %row: index) -> tensor<16x16xf32> {
  %tile = npu.load %m[%row] on %queue : memref<64x16xf16> -> tensor<16x16xf16>
  %square = npu.dot %tile, %tile : tensor<16x16xf16> -> tensor<16x16xf32>
  return %square : tensor<16x16xf32>
}

func.func @square_bytes(%tile: tensor<16x16xi8>) -> tensor<16x16xf32> {
  %square = npu.dot %tile, %tile : tensor<16x16xi8> -> tensor<16x16xf32>
  return %square : tensor<16x16xf32>
}
