import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { servedDocuments } from "./servedDocuments";
import type { Server } from "./server";

/** Keeps the server in step with the settings and the workspace's folders. */
export function followSettings(server: Server): vscode.Disposable {
  let served = servedDocuments();
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("mlird.path")) void server.restartIfStarted();
      else if (event.affectsConfiguration("mlird")) void server.sendSettings();
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(() => {
      const before = served;
      served = servedDocuments();
      // A language client keeps the schemes that it started with.
      void (isDeepStrictEqual(before, served) ? server.sendSettings() : server.restartIfStarted());
    }),
  );
}
