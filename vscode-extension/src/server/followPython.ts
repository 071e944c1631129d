import * as vscode from "vscode";
import type { SelectedPython } from "./selectedPython";
import type { Server } from "./server";

/** Tells the server of the selected interpreters. The Python extension is left alone until the server is ready. */
export function followPython(server: Server, python: SelectedPython): vscode.Disposable {
  let isReady = false;
  const refresh = () => isReady && python.refresh();
  return vscode.Disposable.from(
    // A grant of trust restarts the server.
    server.onDidChangeStatus((status) => {
      isReady = status === "ready";
      void refresh();
    }),
    vscode.extensions.onDidChange(refresh),
    vscode.workspace.onDidChangeWorkspaceFolders(refresh),
    python.onDidChange(() => server.sendSettings()),
  );
}
