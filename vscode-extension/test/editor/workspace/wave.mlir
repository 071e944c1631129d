gpu.module @kernels {
  gpu.func @swap() kernel {
    %lane = gpu.lane_id
    %id = arith.index_cast %lane : index to i32
    %ten = arith.constant 10 : i32
    %own = arith.muli %id, %ten : i32
    %other = amdgpu.swizzle_bitmode %own 31 0 1 : i32
    gpu.return
  }
}
