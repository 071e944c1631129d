gpu.module @kernels {
  gpu.func @halves() kernel {
    %lane = gpu.lane_id
    %id = arith.index_cast %lane : index to i32
    %thousand = arith.constant 1000 : i32
    %own = arith.muli %id, %thousand : i32
    %half = arith.constant 32 : i32
    %width = arith.constant 64 : i32
    %other, %valid = gpu.shuffle xor %own, %half, %width : i32
    gpu.return
  }
}
