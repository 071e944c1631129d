func.func @double(%x: i8) -> i8 {
  %y = arith.addi %x, %x : i8
  return %y : i8
}

func.func @halve(%x: i8) -> i8 {
  %two = arith.constant 2 : i8
  %y = arith.divsi %x, %two : i8
  return %y : i8
}
