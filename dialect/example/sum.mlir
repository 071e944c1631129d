// Build this folder into build/, then hover over the ops and preview the functions.

func.func private @add_partner(%own: f32) -> f32 {
  %other = lane.shuffle %own xor 1 : f32
  %sum = arith.addf %own, %other : f32
  return %sum : f32
}

func.func @sum_of_pair(%own: f32) -> (f32, f32) {
  %sum = call @add_partner(%own) : (f32) -> f32
  %half = lane.constant 0.5 : f32
  %same = lane.shuffle %half xor 2 : f32
  return %sum, %same : f32, f32
}
