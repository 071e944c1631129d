import * as vscode from "vscode";

/** Under this scheme, the path of a `.mlirbc` file names its text. */
export const bytecodeScheme = "mlird-bytecode";

export function isBytecode(uri: vscode.Uri): boolean {
  return uri.path.toLowerCase().endsWith(".mlirbc");
}

export function asText(file: vscode.Uri): vscode.Uri {
  return file.with({ scheme: bytecodeScheme });
}

export function onDisk({ authority, path }: vscode.Uri): vscode.Uri {
  return vscode.Uri.from({ scheme: "file", authority, path });
}
