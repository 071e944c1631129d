func.func @loop(%n: i8, %x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %last = scf.for %i = %zero to %n step %one iter_args(%sum = %x) -> i8 : i8 {
    %next = arith.addi %sum, %one : i8
    %same = arith.ori %next, %zero : i8
    scf.yield %same : i8
  }
  return %last : i8
}
