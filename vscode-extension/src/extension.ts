import * as vscode from "vscode";
import { registerBytecode } from "./bytecode/editor";
import { ChipStatusItem } from "./chip/statusItem";
import { narrowDoubleClicks } from "./doubleClick";
import { offerGpuViews } from "./gpuOps";
import { LanesView } from "./lanes/view";
import { registerRunTest, runTestCommand } from "./lit/runTest";
import { noticeLlvmExtension } from "./llvmExtension";
import { registerPreviews } from "./preview/commands";
import { previewCommand, showDumpCommand } from "./preview/protocol";
import { followSettings } from "./server/followSettings";
import { Server } from "./server/server";
import { ServerStatusItem } from "./server/statusItem";
import { noticeSkippedPrograms } from "./trust/notice";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("mlird", { log: true });
  server = new Server(context.extensionPath, log, [previewCommand, showDumpCommand, runTestCommand]);
  const restart = server.restart.bind(server);

  context.subscriptions.push(
    log,
    new ServerStatusItem(server),
    registerPreviews(server, context.workspaceState),
    registerRunTest(server),
    registerBytecode(server),
    offerGpuViews(server),
    new ChipStatusItem(server),
    new LanesView(server, context.extensionUri),
    noticeLlvmExtension(context),
    noticeSkippedPrograms(server),
    narrowDoubleClicks(),
    vscode.commands.registerCommand("mlird.restart", restart),
    vscode.commands.registerCommand("mlird.showLog", () => log.show(true)),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    followSettings(server),
  );
  void restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
