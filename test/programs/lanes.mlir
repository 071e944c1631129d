#target = #rocdl.target<chip = "gfx942">

gpu.module @kernels [#target] {
  func.func @exchange(%own: f32, %factor: vector<4xf16>, %sum: vector<4xf32>) -> (f32, vector<4xf32>) {
    %pair = amdgpu.swizzle_bitmode %own 31 0 2 : f32
    %same = amdgpu.swizzle_bitmode %pair 31 0 0 : f32
    %row = amdgpu.dpp %own %same row_shl(1 : i32) {row_mask = 3 : i32} : f32
    %product = amdgpu.mfma 16x16x16 %factor * %factor + %sum blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
    return %row, %product : f32, vector<4xf32>
  }
}
