include "mlir/IR/OpBase.td"

def Wrong : Dialect { let name = "wrong"; }

def Wrong_FormatOp : Op<Wrong, "format"> {
  let arguments = (ins I32:$input);
  let assemblyFormat = "$input";
}
