// A project's dialect. mlird reads this file as it is: nothing is built, and nothing is set up.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Npu : Dialect {
  let name = "npu";
  let cppNamespace = "::npu";
  let useDefaultTypePrinterParser = 1;
}

def Npu_Queue : TypeDef<Npu, "Queue"> {
  let mnemonic = "queue";
  let summary = "a queue of transfers";
}

def Npu_LoadOp : Op<Npu, "load", [AllElementTypesMatch<["source", "tile"]>]> {
  let summary = "Fetches a tile from memory";
  let arguments = (ins Npu_Queue:$queue, AnyMemRef:$source, Index:$row);
  let results = (outs AnyRankedTensor:$tile);
  let assemblyFormat = "$source `[` $row `]` `on` $queue attr-dict `:` type($source) `->` type($tile)";
}

def Npu_DotOp : Op<Npu, "dot", [Pure, AllTypesMatch<["left", "right"]>]> {
  let summary = "Multiplies two tiles";
  let description = [{
    The matrix unit takes 16-bit floats, and always sums in `f32`.
  }];
  let arguments = (ins TensorOf<[F16, BF16]>:$left, TensorOf<[F16, BF16]>:$right);
  let results = (outs TensorOf<[F32]>:$product);
  let assemblyFormat = "$left `,` $right attr-dict `:` type($left) `->` type($product)";
}
