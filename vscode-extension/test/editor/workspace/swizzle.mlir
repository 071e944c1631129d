func.func @swap_neighbours(%value: i32) -> i32 {
  %swapped = amdgpu.swizzle_bitmode %value 31 0 1 : i32
  return %swapped : i32
}
