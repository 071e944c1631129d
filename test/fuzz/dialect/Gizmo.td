// A dialect that mlird knows only from this file. It has an op for each part of `assemblyFormat`.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Gizmo : Dialect {
  let name = "gizmo";
  let cppNamespace = "::gizmo";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}
class Gizmo_Op<string name, list<Trait> traits = []> : Op<Gizmo, name, traits>;

def Gizmo_Order : I32Enum<"Order", "", [I32EnumCase<"Up", 0, "up">, I32EnumCase<"Down", 1, "down">]>;
def Gizmo_OrderAttr : EnumAttr<Gizmo, Gizmo_Order, "order">;

def Gizmo_Box : TypeDef<Gizmo, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content, OptionalParameter<"unsigned">:$size);
  let assemblyFormat = "`<` $content (`,` $size^)? `>`";
}
def Gizmo_Tile : AttrDef<Gizmo, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins "unsigned":$rank, ArrayRefParameter<"int64_t">:$sizes);
  let assemblyFormat = "`<` $rank `,` `[` $sizes `]` `>`";
}

def Gizmo_ConstOp : Gizmo_Op<"const", [Pure, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
}
def Gizmo_AddOp : Gizmo_Op<"add", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$left, AnySignlessInteger:$right, UnitAttr:$exact);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "(`exact` $exact^)? $left `,` $right attr-dict `:` type($result)";
}
def Gizmo_PackOp : Gizmo_Op<"pack", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<AnyType>:$parts, Optional<I1>:$mask,
    OptionalAttr<Gizmo_Tile>:$tile, DefaultValuedAttr<Gizmo_OrderAttr, "Order::Up">:$order);
  let results = (outs Gizmo_Box:$result);
  let assemblyFormat = [{
    `(` $parts `)` oilist(`if` $mask | `tile` qualified($tile) | `order` $order) attr-dict
    `:` `(` type($parts) `)` `->` qualified(type($result))
  }];
}
def Gizmo_CallOp : Gizmo_Op<"call"> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)";
}
def Gizmo_SliceOp : Gizmo_Op<"slice"> {
  let arguments = (ins Gizmo_Box:$box, I32Attr:$from);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$box custom<Bounds>($from) attr-dict `:` type($box) `to` type($result)";
}
def Gizmo_WhenOp : Gizmo_Op<"when", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let arguments = (ins I1:$condition);
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region SizedRegion<1>:$then, AnyRegion:$otherwise);
  let assemblyFormat =
    "$condition (`->` type($outputs)^)? $then (`else` $otherwise^)? attr-dict-with-keyword";
}
def Gizmo_YieldOp : Gizmo_Op<"yield", [Terminator, HasParent<"WhenOp">]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}
def Gizmo_JumpOp : Gizmo_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$target);
  let assemblyFormat = "$target attr-dict";
}
def Gizmo_FuncOp : Gizmo_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Gizmo_ReturnOp : Gizmo_Op<"return", [Terminator, HasParent<"FuncOp">]> {
  let assemblyFormat = "attr-dict";
}
