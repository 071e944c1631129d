func.func @lanes(%value: i32, %real: f32, %pair: vector<2xf16>) -> i32 {
  %swapped = amdgpu.swizzle_bitmode %value 31 0 1 : i32
  %shifted = amdgpu.dpp %real %real row_shl(1 : i32) {bank_mask = 15 : i32} : f32
  %halves = amdgpu.permlane_swap %pair 16 {bound_ctrl = true} : vector<2xf16>
  amdgpu.lds_barrier
  amdgpu.sched_barrier allow = <valu|salu>
  amdgpu.memory_counter_wait load(1) ds(2)
  return %swapped : i32
}

func.func @buffers(%buffer: memref<64xf32>, %at: i32, %offset: i32, %value: f32) -> f32 {
  %loaded = amdgpu.raw_buffer_load {boundsCheck = true} %buffer[%at] sgprOffset %offset : memref<64xf32>, i32 -> f32
  amdgpu.raw_buffer_store %loaded -> %buffer[%at] : f32 -> memref<64xf32>, i32
  amdgpu.raw_buffer_atomic_fadd %value -> %buffer[%at] : f32 -> memref<64xf32>, i32
  %old = amdgpu.raw_buffer_atomic_cmpswap %value, %loaded -> %buffer[%at] : f32 -> memref<64xf32>, i32
  %fat = amdgpu.fat_raw_buffer_cast %buffer resetOffset : memref<64xf32> to memref<64xf32, #amdgpu.address_space<fat_raw_buffer>>
  return %old : f32
}

func.func @packing(%bytes: vector<4xf8E4M3FNUZ>, %a: f32, %b: f32, %seed: i32) -> f32 {
  %wide = amdgpu.ext_packed_fp8 %bytes[1] : vector<4xf8E4M3FNUZ> to f32
  %two = amdgpu.packed_trunc_2xfp8 %a, %b into %bytes[word 1] : f32 to vector<4xf8E4M3FNUZ> into vector<4xf8E4M3FNUZ>
  %one = amdgpu.packed_stoch_round_fp8 %a + %seed into undef[2] : f32 to vector<4xf8E4M3FNUZ>
  return %wide : f32
}

func.func @matrices(%a: vector<4xf16>, %sum: vector<16xf32>) -> vector<16xf32> {
  %next = amdgpu.mfma 32x32x8 %a * %a + %sum blgp = none : vector<4xf16>, vector<4xf16>, vector<16xf32>
  return %next : vector<16xf32>
}
