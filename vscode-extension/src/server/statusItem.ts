import * as vscode from "vscode";
import type { Server, ServerStatus } from "./server";

const menuCommand = "mlird.showMenu";

const icons: Record<ServerStatus, string> = { starting: "loading~spin", ready: "check", stopped: "circle-slash" };

const menu = [
  { label: "$(debug-restart) Restart Server", command: "mlird.restart", args: [] },
  { label: "$(output) Show Server Log", command: "mlird.showLog", args: [] },
  { label: "$(gear) Open Settings", command: "workbench.action.openSettings", args: ["@ext:mlird.mlird"] },
];

/** Shows the server's status in the status bar; a click opens a menu. */
export class ServerStatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  private readonly subscriptions: vscode.Disposable;

  constructor(server: Server) {
    this.subscriptions = vscode.Disposable.from(
      this.item,
      server.onDidChangeStatus((status) => this.show(status)),
      vscode.commands.registerCommand(menuCommand, showMenu),
    );
    this.item.name = "mlird";
    this.item.tooltip = "MLIR language server: restart, log and settings";
    this.item.command = menuCommand;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private show(status: ServerStatus): void {
    this.item.text = `$(${icons[status]}) mlird: ${status}`;
    this.item.backgroundColor =
      status === "stopped" ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    this.item.show();
  }
}

async function showMenu(): Promise<void> {
  const choice = await vscode.window.showQuickPick(menu, { title: "mlird" });
  if (choice) await vscode.commands.executeCommand(choice.command, ...choice.args);
}
