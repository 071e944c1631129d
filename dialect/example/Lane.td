include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Lane_Dialect : Dialect {
  let name = "lane";
  let cppNamespace = "::lane";
  let summary = "Exchanges values between the lanes of a wave";
  let description = [{
    A wave has 64 lanes, which run the same code and are all active.
  }];
  let hasConstantMaterializer = 1;
}

class Lane_Op<string mnemonic, list<Trait> traits = []>
    : Op<Lane_Dialect, mnemonic, traits>;

def Lane_Scalar : AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
def Lane_Value
    : AnyTypeOf<[Lane_Scalar, FixedVectorOfRankAndType<[1], [Lane_Scalar]>],
                "an integer, a float or a 1-D vector of them">;

def Lane_ConstantOp
    : Lane_Op<"constant", [ConstantLike, Pure, AllTypesMatch<["value", "result"]>]> {
  let summary = "A value that is the same in every lane";
  let description = [{
    ```mlir
    %half = lane.constant 0.5 : f32
    ```
  }];
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs Lane_Value:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
}

def Lane_IdOp : Lane_Op<"id", [Pure]> {
  let summary = "The number of this lane, from 0 to 63";
  let results = (outs I32:$result);
  let assemblyFormat = "attr-dict";
}

def Lane_ShuffleOp : Lane_Op<"shuffle", [Pure, AllTypesMatch<["value", "result"]>]> {
  let summary = "Reads a value from a partner lane";
  let description = [{
    Each lane gets the `value` of the lane whose number is its own, XOR `mask`.

    ```mlir
    %neighbour = lane.shuffle %own xor 1 : f32
    ```
  }];
  let arguments = (ins Lane_Value:$value, I32Attr:$mask);
  let results = (outs Lane_Value:$result);
  let assemblyFormat = "$value `xor` $mask attr-dict `:` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}
