import * as vscode from "vscode";
import {
  CallHierarchyPrepareRequest,
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  type LanguageClient,
  RenameRequest,
} from "vscode-languageclient/node";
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

/** A server's capabilities hold for all of its languages, and VS Code fills its menus by them. */
export function keepFeaturesToMlir(client: LanguageClient): void {
  for (const feature of [
    client.getFeature(RenameRequest.method),
    client.getFeature(DocumentFormattingRequest.method),
    client.getFeature(DocumentRangeFormattingRequest.method),
    client.getFeature(CallHierarchyPrepareRequest.method),
  ]) {
    const initialize = feature.initialize.bind(feature);
    feature.initialize = (capabilities) => initialize(capabilities, servedMlir());
  }
}

export function isServedMlir(document: vscode.TextDocument): boolean {
  return vscode.languages.match(servedMlir(), document) > 0;
}

export function isServed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(servedDocuments(), document) > 0;
}
