import * as vscode from "vscode";
import { bytecodeScheme } from "../bytecode/uris";

/** The folders of a virtual workspace add their schemes. Other schemes, such as a preview's, are not the user's text. */
function servedMlir(): { scheme: string; language: string }[] {
  const ofFolders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.scheme) ?? [];
  const schemes = new Set(["file", "untitled", "git", bytecodeScheme, ...ofFolders]);
  return [...schemes].map((scheme) => ({ scheme, language: "mlir" }));
}

/** The server reads an open `.td` file in place of the one on disk, which an old revision from git must not replace. */
const servedTableGen = ["file", "untitled"].map((scheme) => ({ scheme, language: "tablegen" }));

export function servedDocuments(): { scheme: string; language: string }[] {
  return [...servedMlir(), ...servedTableGen];
}

export function isServedMlir(document: vscode.TextDocument): boolean {
  return vscode.languages.match(servedMlir(), document) > 0;
}

export function isServed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(servedDocuments(), document) > 0;
}
