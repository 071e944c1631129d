func.func @twice(%x: i8) -> i8 {
  %k = arith.constant 7 : i8
  %zero = arith.constant 0 : i8
  %same = arith.ori %x, %zero : i8
  %y = arith.addi %same, %k overflow<nsw> : i8
  %z = arith.addi %y, %k overflow<nsw> : i8
  return %z : i8
}
