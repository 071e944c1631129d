import * as vscode from "vscode";
import { setContext } from "../context";
import { watchCursor } from "../cursor";
import { oneAtATime } from "../oneAtATime";
import type { PinnedRun } from "../run/pinnedRun";
import type { Server } from "../server/server";
import { LaneFollower } from "./follower";
import type { PanelEvent } from "./messages";

const viewId = "mlird.lanes";

/** The panel that draws which lane each lane reads. It asks the server only while it is visible. */
export class LanesView implements vscode.WebviewViewProvider, vscode.Disposable {
  private readonly follower: LaneFollower;
  private readonly subscriptions: vscode.Disposable;
  private view: vscode.WebviewView | undefined;

  private readonly update = oneAtATime(async () => {
    if (!this.view?.visible) return;
    await this.follower.refresh();
    void this.view?.webview.postMessage(this.follower.state);
  });

  constructor(
    server: Server,
    run: PinnedRun,
    private readonly extensionUri: vscode.Uri,
  ) {
    this.follower = new LaneFollower(server, run);
    this.subscriptions = vscode.Disposable.from(
      this.follower,
      watchCursor(server, this.update),
      run.onDidChange(this.update),
      vscode.window.registerWebviewViewProvider(viewId, this),
      vscode.commands.registerCommand("mlird.showLanes", async () => {
        await setContext("mlird.hasLanes", true);
        await vscode.commands.executeCommand(`${viewId}.focus`, { preserveFocus: true });
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    const assets = vscode.Uri.joinPath(this.extensionUri, "out", "lanes");
    this.view = view;
    view.onDidDispose(() => {
      if (this.view === view) this.view = undefined;
    });
    view.webview.onDidReceiveMessage((event: PanelEvent) => this.handle(event));
    view.webview.options = { enableScripts: true, localResourceRoots: [assets] };
    view.webview.html = page(view.webview, assets);
  }

  /** The page loads anew, and says "ready", each time that the panel comes into view. */
  private async handle(event: PanelEvent): Promise<void> {
    if (event.type === "reveal") return this.reveal();
    if (event.type === "waveSize") this.follower.state.chosenWaveSize = event.size;
    await this.update();
  }

  private async reveal(): Promise<void> {
    const op = this.follower.lastOp;
    if (!op) return;
    const viewColumn = vscode.window.visibleTextEditors.find(({ document }) => document === op.document)?.viewColumn;
    const selection = new vscode.Range(op.position, op.position);
    await vscode.window.showTextDocument(op.document, { viewColumn, selection });
  }
}

/** Holds nothing from the user's file: that comes in messages, and the script sets it as text. */
function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name));
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="${asset("style.css")}">
  </head>
  <body><script src="${asset("main.js")}"></script></body>
</html>`;
}
