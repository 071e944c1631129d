func.func @exchange(%own: f32, %old: f32) -> f32 {
  %pair = amdgpu.swizzle_bitmode %own 31 0 1 : f32
  %sum = arith.addf %own, %pair : f32
  %shifted = amdgpu.dpp %old %sum row_shr(1 : i32) {bound_ctrl = true, row_mask = 7 : i32} : f32
  %half = amdgpu.permlane_swap %shifted 32 {note = "<img src=x><b>bold</b>"} : f32
  return %half : f32
}
