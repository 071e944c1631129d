import * as vscode from "vscode";
import type { Server } from "./server";

/** Any log or text file activates the extension, since it may hold dumps. The server waits for MLIR, or a request. */
export function startWhenNeeded(server: Server): vscode.Disposable {
  const check = ({ languageId }: vscode.TextDocument) => languageId === "mlir" && server.startOnce();
  vscode.workspace.textDocuments.forEach(check);
  return vscode.workspace.onDidOpenTextDocument(check);
}
