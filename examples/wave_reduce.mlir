// The maximum over a wave of 64 lanes.
//
// - Hover over an amdgpu op for its lanes and instructions, or run "MLIR: Show Lanes".
// - Run "MLIR: Show AMD Assembly" inside the kernel.
// - Change the chip to gfx942, which has no permlane_swap.
// - Write the last exchange as `amdgpu.swizzle_bitmode %of32 31 0 32`, which MLIR accepts.

gpu.module @kernels [#rocdl.target<chip = "gfx950">] {
  gpu.func @wave_max(%data: memref<?xf32>, %result: memref<f32>) kernel {
    %c0 = arith.constant 0 : index
    %wave = arith.constant 64 : index
    %lowest = arith.constant 0xFF800000 : f32
    %lane = gpu.lane_id
    %size = memref.dim %data, %c0 : memref<?xf32>
    %own = scf.for %i = %lane to %size step %wave iter_args(%best = %lowest) -> (f32) {
      %element = memref.load %data[%i] : memref<?xf32>
      %better = arith.maximumf %best, %element : f32
      scf.yield %better : f32
    }

    // Each exchange doubles the number of lanes that agree.
    %neighbour = amdgpu.dpp %own %own quad_perm([1, 0, 3, 2]) : f32
    %of2 = arith.maximumf %own, %neighbour : f32
    %pair = amdgpu.swizzle_bitmode %of2 31 0 2 : f32
    %of4 = arith.maximumf %of2, %pair : f32
    %quad = amdgpu.dpp %of4 %of4 row_half_mirror(unit) : f32
    %of8 = arith.maximumf %of4, %quad : f32
    %octet = amdgpu.dpp %of8 %of8 row_mirror(unit) : f32
    %of16 = arith.maximumf %of8, %octet : f32
    %row = amdgpu.permlane_swap %of16 16 : f32
    %of32 = arith.maximumf %of16, %row : f32
    %half = amdgpu.permlane_swap %of32 32 : f32
    %of64 = arith.maximumf %of32, %half : f32

    memref.store %of64, %result[] : memref<f32>
    gpu.return
  }
}
