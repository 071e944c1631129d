// Nested symbol tables, isolated regions, aliases and locations.
#row = affine_map<(d0, d1) -> (d0)>
#both = affine_map<(d0, d1) -> (d0, d1)>
#maps = [#both, #row]
!matrix = tensor<4x8xf32>
!vector = tensor<4xf32>

module attributes {gpu.container_module} {
  memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>

  gpu.module @kernels {
    func.func private @twice(%x: f32) -> f32 {
      %sum = arith.addf %x, %x : f32 loc(#first)
      return %sum : f32
    }
    gpu.func @scale(%data: memref<8xf32>) kernel {
      %id = gpu.thread_id x
      %value = memref.load %data[%id] : memref<8xf32> loc(#second)
      %scaled = func.call @twice(%value) : (f32) -> f32
      memref.store %scaled, %data[%id] : memref<8xf32> loc("kernel.py":3:7)
      gpu.return
    }
  }

  func.func @launch(%data: memref<8xf32>) -> i32 {
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    gpu.launch_func @kernels::@scale
        blocks in (%c1, %c1, %c1) threads in (%c8, %c1, %c1)
        args(%data : memref<8xf32>)
    %table = memref.get_global @table : memref<2xi32>
    affine.for %i = 0 to 4 {
      %j = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
      %k = affine.apply affine_map<(d0) -> (d0 + 1)>(%j)
      %value = affine.load %data[%k] : memref<8xf32>
      affine.store %value, %data[%j] : memref<8xf32>
    }
    %entry = memref.load %table[%c1] : memref<2xi32>
    return %entry : i32
  }

  func.func @sum_rows(%input: !matrix, %init: !vector) -> !vector {
    %sums = linalg.generic {indexing_maps = #maps, iterator_types = ["parallel", "reduction"]}
        ins(%input : !matrix) outs(%init : !vector) {
    ^bb0(%in: f32, %out: f32):
      %sum = arith.addf %in, %out : f32
      linalg.yield %sum : f32
    } -> !vector
    %again = linalg.reduce { arith.addf } ins(%input : !matrix) outs(%sums : !vector) dimensions = [1]
    %generic = "arith.mulf"(%again, %sums) : (!vector, !vector) -> !vector
    return %generic : !vector
  }
}
#first = loc("model.py":1:1)
#second = loc(callsite(#first at "model.py":9:2))
