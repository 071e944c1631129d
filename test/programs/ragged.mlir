// Indented as tests often are, so that indentation alone cannot say where a function ends.
module {
func.func @flat(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}

 func.func @shifted(%a: i32, %c: i1) -> i32 {
  %0 = scf.if %c -> i32 {
      scf.yield %a : i32
    } else {
      %1 = func.call @flat(%a) : (i32) -> i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
  module @inner {
    func.func @outdented(%a: i32) -> i32 {
      %0 = arith.muli %a, %a : i32
      return %0 : i32
  }
    func.func private @declared(i32)
  }

func.func @long_header(%a: i32,
    %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  return %0 : i32
}
func.func @unindented(%a: i32, %c: i1) {
%0 = arith.addi %a, %a : i32
scf.if %c {
  %1 = arith.addi %0, %a : i32
}
return
}
func.func @last() {
  %0 = arith.constant 0 : i32
  return
}
}
