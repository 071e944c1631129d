"""Inputs that several tests share."""

SQUARE = """\
func.func private @square(%v: f32) -> f32 {
  %product = arith.mulf %v, %v : f32
  return %product : f32
}
func.func @main(%x: f32) -> f32 {
  %y = call @square(%x) : (f32) -> f32
  return %y : f32
}
"""

# MLIR 22's canonicalizer never finishes with this unreachable loop.
HANGS_CANONICALIZER = """\
func.func @spin(%n: i32) {
  %no = arith.constant false
  %one = arith.constant 1 : i32
  cf.cond_br %no, ^head(%one : i32), ^exit
^head(%k: i32):
  %more = arith.cmpi slt, %k, %n : i32
  cf.cond_br %more, ^latch, ^exit
^latch:
  %next = arith.addi %k, %one : i32
  cf.br ^head(%next : i32)
^exit:
  return
}
"""

# The fold divides by zero, so it crashes on every run. One that reads stray memory would not.
CRASHES_FOLDER = """\
func.func @dims() -> index {
  %zero = arith.constant 0 : index
  %s:2 = affine.delinearize_index %zero into (2, %zero) : index, index
  return %s#1 : index
}
"""

CRASHES_INLINER = """\
func.func private @split(%n: index) -> index {
  %parts:2 = affine.delinearize_index %n into (2, %n) : index, index
  return %parts#1 : index
}
func.func @main() -> index {
  %zero = arith.constant 0 : index
  %part = call @split(%zero) : (index) -> index
  return %part : index
}
"""

CRASHES_VERIFIER = """\
func.func @shift(%a: vector<2xf16>) -> vector<2xf16> {
  %r = amdgpu.dpp %a %a row_shr(2 : i32) : vector<2xf16>
  return %r : vector<2xf16>
}
"""
