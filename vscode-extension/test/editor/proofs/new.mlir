func.func @double(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %y = arith.shli %x, %one : i8
  return %y : i8
}

func.func @halve(%x: i8) -> i8 {
  %one = arith.constant 1 : i8
  %y = arith.shrsi %x, %one : i8
  return %y : i8
}
