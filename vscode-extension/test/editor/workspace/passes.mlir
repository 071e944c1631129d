func.func @squares(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %square = arith.muli %x, %x : i32
  %again = arith.muli %x, %x : i32
  %sum = arith.addi %square, %again : i32
  %same = arith.muli %sum, %one : i32
  return %same : i32
}

func.func @other() {
  return
}
