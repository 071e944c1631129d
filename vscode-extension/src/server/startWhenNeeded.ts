import * as vscode from "vscode";
import type { Server } from "./server";

const languages = ["mlir", "tablegen"];

/** Any log or text file activates the extension, since it may hold dumps. The server waits for its files, or a request. */
export function startWhenNeeded(server: Server): vscode.Disposable {
  const check = ({ languageId }: vscode.TextDocument) => languages.includes(languageId) && server.startOnce();
  vscode.workspace.textDocuments.forEach(check);
  return vscode.workspace.onDidOpenTextDocument(check);
}
