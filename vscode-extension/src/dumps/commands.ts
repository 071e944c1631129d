import * as vscode from "vscode";
import { errorMessage, plainText } from "../plainText";
import type { PreviewTabs } from "../preview/previewTabs";
import type { DocumentParams } from "../preview/protocol";
import { dumpQuery } from "../preview/queries";
import { startPreview } from "../preview/start";
import { withProgressIfSlow } from "../progress";
import type { Server } from "../server/server";
import type { StepTree } from "../steps/stepTree";
import { joinDumpsRequest, showDumpCommand } from "./protocol";

/** Registers the commands that open a log, or a folder of dumps, in the step tree. */
export function registerDumps(server: Server, tabs: PreviewTabs, tree: StepTree): vscode.Disposable {
  async function showDump(uri: string): Promise<void> {
    const started = await startPreview(server, dumpQuery({ textDocument: { uri } }));
    if (started) await tree.show(started);
  }

  /** Goes by the tab, since a file of more than 50 MB has no editor that an extension can see. */
  function activeFile(): vscode.Uri | undefined {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    const shown = input instanceof vscode.TabInputText ? input.uri : vscode.window.activeTextEditor?.document.uri;
    return tabs.selectedLine()?.preview.source.uri ?? shown;
  }

  async function showFolder(folder: vscode.Uri): Promise<void> {
    const log = await withProgressIfSlow("Reading the dumps", (token) =>
      server.request(joinDumpsRequest, { uri: folder.toString() }, token).catch((error) => {
        if (token.isCancellationRequested) return;
        void vscode.window.showErrorMessage(plainText(`Cannot read the dumps: ${errorMessage(error)}`));
      }),
    );
    if (!log) return;
    await vscode.commands.executeCommand("vscode.open", vscode.Uri.parse(log.uri), vscode.ViewColumn.One);
    await showDump(log.uri);
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand(showDumpCommand, async (file?: DocumentParams | vscode.Uri) => {
      const uri = file && "textDocument" in file ? file.textDocument.uri : (file ?? activeFile())?.toString();
      if (uri) await showDump(uri);
      else void vscode.window.showInformationMessage("Open a log of IR dumps to see its steps.");
    }),
    vscode.commands.registerCommand("mlird.showDumpFolder", async (given?: vscode.Uri) => {
      const folder = given ?? (await askForFolder());
      if (folder) await showFolder(folder);
    }),
  );
}

async function askForFolder(): Promise<vscode.Uri | undefined> {
  const folders = await vscode.window.showOpenDialog({
    title: "Folder written by --mlir-print-ir-tree-dir",
    openLabel: "Show Steps",
    canSelectFiles: false,
    canSelectFolders: true,
    defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
  });
  return folders?.[0];
}
