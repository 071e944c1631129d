// Branches, loops and multi-result ops, in functions long enough to be edited in place.
func.func private @split(%x: i32) -> (i32, f32)

func.func @count(%limit: i32, %flag: i1) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %pair:2 = call @split(%limit) : (i32) -> (i32, f32)
  %half = arith.fptosi %pair#1 : f32 to i32
  cf.cond_br %flag, ^loop(%zero, %pair#0 : i32, i32), ^early
^early:
  %negated = arith.subi %zero, %half : i32
  cf.br ^done(%negated : i32)
^loop(%index: i32, %sum: i32):
  %more = arith.cmpi slt, %index, %limit : i32
  cf.cond_br %more, ^body, ^done(%sum : i32)
^body:
  %square = arith.muli %index, %index : i32
  %next_sum = arith.addi %sum, %square : i32
  %next = arith.addi %index, %one : i32
  cf.br ^loop(%next, %next_sum : i32, i32)
^done(%result: i32):
  %doubled = arith.addi %result, %result : i32
  return %doubled : i32
}

func.func @reduce(%data: memref<?xf32>, %size: index,
                  %flag: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %init = arith.constant 0.0 : f32
  %total = scf.for %i = %c0 to %size step %c1 iter_args(%acc = %init) -> (f32) {
    %element = memref.load %data[%i] : memref<?xf32>
    %chosen = scf.if %flag -> (f32) {
      %root = math.sqrt %element : f32
      scf.yield %root : f32
    } else {
      %root = math.absf %element : f32
      scf.yield %root : f32
    }
    %swapped = amdgpu.swizzle_bitmode %chosen 31 0 1 : f32
    %both = arith.addf %chosen, %swapped : f32
    %scaled = arith.mulf %both, %element {fastmath = #arith.fastmath<fast>} : f32
    %next = arith.addf %acc, %scaled : f32
    scf.yield %next : f32
  }
  scf.for %i = %c0 to %size step %c1 {
    memref.store %total, %data[%i] : memref<?xf32>
  }
  %last = scf.while (%n = %size) : (index) -> index {
    %more = arith.cmpi ugt, %n, %c1 : index
    scf.condition(%more) %n : index
  } do {
  ^bb0(%n: index):
    %less = arith.subi %n, %c1 : index
    scf.yield %less : index
  }
  memref.store %init, %data[%last] : memref<?xf32>
  return %total : f32
}
