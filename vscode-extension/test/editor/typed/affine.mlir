#inside = affine_set<(d0)[s0] : (d0 >= 0, d0 <= s0 - 1)>
#before = affine_map<(d0) -> (d0-1)>
func.func @edge(%t: tensor<4xf32>, %i: index, %n: index) {
  affine.if #inside(%i)[%n] {
    %j = affine.apply #before(%i)
  } else {
    %yes = arith.constant true
  }
  cf.br ^exit
^exit:
  return
}
