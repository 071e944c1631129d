// Ops whose verifiers look far: at a branch's target, at the function's header, and into another function.
llvm.func @may_throw(i32) -> i32
llvm.func @personality(...) -> i32

llvm.func @guarded(%x: i32) -> i32 attributes {personality = @personality} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %more = llvm.add %x, %one : i32
  %result = llvm.invoke @may_throw(%more) to ^returned unwind ^thrown : (i32) -> i32
^returned:
  llvm.blocktag <id = 1>
  %twice = llvm.mul %result, %result : i32
  llvm.return %twice : i32
^thrown:
  %caught = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %selector = llvm.extractvalue %caught[1] : !llvm.struct<(ptr, i32)>
  llvm.resume %caught : !llvm.struct<(ptr, i32)>
}

llvm.func @address(%slot: !llvm.ptr) -> !llvm.ptr {
  %target = llvm.blockaddress <function = @guarded, tag = <id = 1>> : !llvm.ptr
  llvm.store %target, %slot : !llvm.ptr, !llvm.ptr
  llvm.return %target : !llvm.ptr
}
