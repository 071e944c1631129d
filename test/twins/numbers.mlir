func.func @integers(%a: i32, %b: i32, %many: vector<4xi32>) -> i64 {
  %one = arith.constant 1 : i32
  %sum = arith.addi %a, %one overflow<nsw, nuw> : i32
  %less = arith.cmpi slt, %sum, %b : i32
  %least = arith.select %less, %sum, %b : i32
  %low, %high = arith.mulsi_extended %least, %b : i32
  %total, %carry = arith.addui_extended %low, %high : i32, i1
  %mask = arith.cmpi eq, %many, %many : vector<4xi32>
  %bits = math.ctpop %total : i32
  %wide = arith.extsi %bits : i32 to i64
  return %wide : i64
}

func.func @reals(%x: f32, %n: i32, %grid: tensor<2x?xf32>) -> f16 {
  %square = arith.mulf %x, %x fastmath<nnan,ninf> : f32
  %root = math.sqrt %square fastmath<fast> : f32
  %power = math.fpowi %root, %n : f32, i32
  %fused = math.fma %power, %x, %root : f32
  %odd = math.isnan %fused : f32
  %above = arith.cmpf ogt, %grid, %grid : tensor<2x?xf32>
  %whole = arith.fptosi %grid : tensor<2x?xf32> to tensor<2x?xi32>
  %narrow = arith.truncf %fused to_nearest_even : f32 to f16
  return %narrow : f16
}

func.func @complex(%re: f32, %im: f32) -> i1 {
  %z = complex.create %re, %im : complex<f32>
  %unit = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %turned = complex.mul %z, %unit : complex<f32>
  %size = complex.abs %turned : complex<f32>
  %scaled = arith.mulf %size, %re : f32
  %same = complex.eq %z, %turned : complex<f32>
  return %same : i1
}

func.func @indices(%n: index, %given: i64) -> index {
  %two = index.constant 2
  %cast = index.casts %given : i64 to index
  %half = index.divu %n, %two
  %fits = index.cmp ult(%half, %cast)
  %yes = index.bool.constant true
  %both = arith.andi %fits, %yes : i1
  cf.assert %both, "too large"
  cf.cond_br %both, ^done(%half : index), ^again
^again:
  cf.br ^done(%cast : index)
^done(%result: index):
  return %result : index
}
