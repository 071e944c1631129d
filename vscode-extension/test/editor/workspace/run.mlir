func.func @sum_of_squares(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %total = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> (i32) : i32 {
    %square = arith.muli %i, %i : i32
    %next = arith.addi %sum, %square : i32
    scf.yield %next : i32
  }
  %overflowed = arith.cmpi slt, %total, %zero : i32
  %result = scf.if %overflowed -> (i32) {
    %largest = arith.constant 2147483647 : i32
    scf.yield %largest : i32
  } else {
    scf.yield %total : i32
  }
  return %result : i32
}

func.func @wide() -> i64 {
  %big = arith.constant 4294967301 : i64
  %index = arith.index_cast %big : i64 to index
  %twice = arith.addi %index, %index : index
  %back = arith.index_cast %twice : index to i64
  return %back : i64
}
