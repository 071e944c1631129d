import { RequestType } from "vscode-languageclient/node";

interface Source {
  uri: string;
}

interface Converted {
  output: string;
}

/** From a file on disk to text. */
export const fromBytecodeRequest = new RequestType<Source, Converted, void>("mlir/convertFromBytecode");

/** From an open document to base64. */
export const toBytecodeRequest = new RequestType<Source, Converted, void>("mlir/convertToBytecode");
