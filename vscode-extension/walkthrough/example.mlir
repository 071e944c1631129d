// The sum of the squares below %n.
func.func @sum_of_squares(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %total = scf.for %i = %zero to %n step %one
      iter_args(%sum = %zero) -> (i32) : i32 {
    %square = arith.muli %i, %i : i32
    %same = arith.muli %square, %one : i32
    %next = arith.addi %sum, %same : i32
    scf.yield %next : i32
  }
  return %total : i32
}
