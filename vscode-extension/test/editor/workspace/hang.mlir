// With a constant condition, canonicalizing the dead loop never ends in MLIR 22.
func.func @skipped_loop(%limit: i64, %flag: i1) {
  %skip = arith.andi %flag, %flag : i1
  // %skip = arith.constant true
  %step = arith.constant 4 : i64
  cf.cond_br %skip, ^done, ^test(%step : i64)
^test(%i: i64):
  %stop = arith.cmpi sge, %i, %limit : i64
  cf.cond_br %stop, ^done, ^bump
^bump:
  %j = arith.addi %i, %step : i64
  cf.br ^test(%j : i64)
^done:
  return
}
