import * as vscode from "vscode";
import { registerPreviews } from "./preview/commands";
import { Server } from "./server/server";
import { ServerStatusItem } from "./server/statusItem";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("mlird", { log: true });
  server = new Server(context.extensionPath, log);
  const restart = server.restart.bind(server);

  context.subscriptions.push(
    log,
    new ServerStatusItem(server),
    registerPreviews(server),
    vscode.commands.registerCommand("mlird.restart", restart),
    vscode.commands.registerCommand("mlird.showLog", () => log.show(true)),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("mlird.path") && restart()),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
