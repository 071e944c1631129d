include "mlir/IR/OpBase.td"

def Acme_Dialect : Dialect {
  let name = "acme";
  let cppNamespace = "::acme";
}

def Acme_RotateOp : Op<Acme_Dialect, "rotate"> {
  let summary = "Rotates the bits of an integer to the left";
  let arguments = (ins I32:$value, I32Attr:$amount);
  let results = (outs I32:$result);
  let assemblyFormat = "$value `by` $amount attr-dict";
  let hasVerifier = 1;
  let hasFolder = 1;
}
