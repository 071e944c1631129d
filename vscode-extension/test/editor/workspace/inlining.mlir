func.func private @swap(%value: i32) -> i32 {
  %swapped = amdgpu.swizzle_bitmode %value 31 0 1 : i32
  return %swapped : i32
}

func.func @sum_pairs(%own: i32) -> i32 {
  %other = func.call @swap(%own) : (i32) -> i32
  %sum = arith.addi %own, %other : i32
  return %sum : i32
}
