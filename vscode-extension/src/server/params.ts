import * as vscode from "vscode";
import type { Range, TextDocumentPositionParams } from "vscode-languageclient/node";

export function positionParams(
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): TextDocumentPositionParams {
  return { textDocument: { uri: document.uri.toString() }, position: { line, character } };
}

export function editorRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
