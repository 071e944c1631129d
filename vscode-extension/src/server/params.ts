import type * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";

export function positionParams(
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): TextDocumentPositionParams {
  return { textDocument: { uri: document.uri.toString() }, position: { line, character } };
}
