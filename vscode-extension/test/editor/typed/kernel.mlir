gpu.module @kernels [#rocdl.target<chip = "gfx942">] {
  gpu.func @swap(%data: memref<64xf32>) kernel {
    %lane = gpu.thread_id x
    %own = memref.load %data[%lane] : memref<64xf32>
    %other = amdgpu.swizzle_bitmode %own 31 0 1 : f32
    amdgpu.lds_barrier
    gpu.barrier
    memref.store %other, %data[%lane] : memref<64xf32>
    gpu.return
  }
}
