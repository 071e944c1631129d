// The maximum over a wave of 64 lanes. Hover over the amdgpu ops and their operands, rename a
// value (F2), or run "MLIR: Preview Passes on This File..." and pick "lower", from .mlird.json.

func.func private @max_with_neighbour(%own: f32) -> f32 {
  %other = amdgpu.swizzle_bitmode %own 31 0 1 : f32
  %max = arith.maximumf %own, %other : f32
  return %max : f32
}

func.func @wave_max(%data: memref<?xf32>, %lane: index) -> f32 {
  %c0 = arith.constant 0 : index
  %wave = arith.constant 64 : index
  %lowest = arith.constant 0xFF800000 : f32
  %size = memref.dim %data, %c0 : memref<?xf32>
  %own = scf.for %i = %lane to %size step %wave iter_args(%best = %lowest) -> (f32) {
    %element = memref.load %data[%i] : memref<?xf32>
    %better = arith.maximumf %best, %element : f32
    scf.yield %better : f32
  }

  // Each exchange doubles the number of lanes that agree.
  %of2 = func.call @max_with_neighbour(%own) : (f32) -> f32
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
  return %of64 : f32
}
