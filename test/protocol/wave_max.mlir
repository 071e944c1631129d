gpu.module @reductions {
  func.func private @larger(%p: f32, %q: f32) -> f32 {
    %m = arith.maximumf %p, %q : f32
    return %m : f32
  }
  gpu.func @wave_max(%data: memref<?xf32>, %rows: index) kernel attributes {note = "max {wave}"} {
    %width = arith.constant 64 : index
    %id = gpu.lane_id
    %seed = memref.load %data[%id] : memref<?xf32>
    %own = scf.for %row = %id to %rows step %width iter_args(%best = %seed) -> (f32) {
      %item = memref.load %data[%row] : memref<?xf32>
      %better = func.call @larger(%best, %item) : (f32, f32) -> f32
      scf.yield %better : f32
    }
    // Neighbours first (by one lane), then rows.
    %pair = amdgpu.swizzle_bitmode %own 31 0 1 : f32
    %two = arith.maximumf %own, %pair : f32
    %quad = amdgpu.dpp %two %two quad_perm([2 : i32, 3 : i32, 0 : i32, 1 : i32]) : f32
    %four = arith.maximumf %two, %quad : f32
    %far = amdgpu.permlane_swap %four 16 : f32
    %all = func.call @larger(%four, %far) : (f32, f32) -> f32
    %inside = arith.cmpi ult, %id, %rows : index
    scf.if %inside {
      memref.store %all, %data[%id] : memref<?xf32>
    }
    gpu.return
  }
}
