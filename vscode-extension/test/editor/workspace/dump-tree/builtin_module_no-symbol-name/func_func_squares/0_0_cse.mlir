// -----// IR Dump After CSE (cse) //----- //
func.func @squares(%arg0: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = arith.muli %arg0, %arg0 : i32
  %1 = arith.addi %0, %0 : i32
  %2 = arith.muli %1, %c1_i32 : i32
  return %2 : i32
}

