func.func @sums(%x: i32, %y: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %once = arith.addi %x, %one : i32
  %twice = arith.addi %once, %one : i32
  %less = arith.subi %y, %one : i32
  %least = arith.subi %less, %one : i32
  return %twice, %least : i32, i32
}
