func.func @f(%a: i32) {
  cf.br ^b
`^b:~`
  %x = arith.addi %a, `%a~%x` : i32
  return
`}~`
