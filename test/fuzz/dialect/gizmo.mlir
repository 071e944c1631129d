!box = !gizmo.box<i32, 4>
#tile = #gizmo.tile<2, [4, 8]>

gizmo.func @pack(%x: i32, %c: i1) {
  %one = gizmo.const 1 : i32
  %sum = gizmo.add exact %x, %one : i32
  %box = gizmo.pack(%sum, %x) if %c tile #tile order down : (i32, i32) -> !box
  %part = gizmo.slice %box [1:] : !box to i32
  gizmo.jump ^end
^end:
  %twice = arith.addi %part, %sum : i32
  gizmo.call @choose(%twice, %c) : (i32, i1) -> ()
  gizmo.return
}

func.func @choose(%x: i32, %c: i1) {
  %y = gizmo.when %c -> i32 {
    gizmo.yield %x : i32
  } else {
    %z = "gizmo.add"(%x, %x) : (i32, i32) -> i32
    gizmo.yield %z : i32
  }
  gizmo.when %c {
    %small = gizmo.pack(%c) : (i1) -> !gizmo.box<f32>
    gizmo.call @pack(%y, %c) : (i32, i1) -> ()
  }
  return
}
