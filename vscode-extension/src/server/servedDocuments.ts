import * as vscode from "vscode";
import { bytecodeScheme } from "../bytecode/uris";

/** The folders of a virtual workspace add their schemes. Other schemes, such as a preview's, are not the user's text. */
export function servedDocuments(): { scheme: string; language: string }[] {
  const ofFolders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.scheme) ?? [];
  const schemes = new Set(["file", "untitled", "git", bytecodeScheme, ...ofFolders]);
  return [...schemes].map((scheme) => ({ scheme, language: "mlir" }));
}

export function isServed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(servedDocuments(), document) > 0;
}
