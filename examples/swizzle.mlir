// This file has deliberate errors. Hover over a squiggle to read why, then take the quick fix
// (Ctrl+.). Hover over an op's name for its documentation.

func.func @swap_neighbours(%value: si32) -> si32 {
  %swapped = amdgpu.swizzle_bitmode %value 31 0 1 : si32
  return %swapped : si32
}

// An error elsewhere switches nothing off. Start a line with `%r = swiz` for completion.
func.func @reverse_quads(%value: f32) -> f32 {
  %reversed = amdgpu.swizzle_bitmode %value 31 0 3 : f32
  return %reversed : f32
}
