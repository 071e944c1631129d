// Put the cursor on a call, press Ctrl+. and pick "Preview: inline this call".
// Then change a mask in the callee: the diff follows.

func.func private @far_lane(%value: i32) -> i32 {
  %row = amdgpu.permlane_swap %value 16 : i32
  %far = amdgpu.swizzle_bitmode %row 31 0 1 : i32
  return %far : i32
}

func.func private @splat(%value: i32) -> tensor<4xi32> {
  %filled = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %value : i32
  } : tensor<4xi32>
  return %filled : tensor<4xi32>
}

func.func @exchange(%own: i32) -> tensor<4xi32> {
  %other = func.call @far_lane(%own) : (i32) -> i32
  %sum = arith.addi %own, %other : i32
  %sums = func.call @splat(%sum) : (i32) -> tensor<4xi32>
  return %sums : tensor<4xi32>
}
