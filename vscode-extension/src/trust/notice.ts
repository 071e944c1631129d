import * as path from "node:path";
import * as vscode from "vscode";
import { plainText } from "../plainText";
import type { Server } from "../server/server";
import { namedPrograms } from "./namedPrograms";

/** Says, once for each window, that Restricted Mode keeps a program from running, and offers to trust the workspace. */
export function noticeSkippedPrograms(server: Server): vscode.Disposable {
  let noticed = false;

  async function notice([program]: string[]): Promise<void> {
    if (noticed || program === undefined || vscode.workspace.isTrusted) return;
    noticed = true;
    const message = `In Restricted Mode, mlird skips this workspace's programs, such as ${path.basename(program)}.`;
    // No stable API grants trust, so this opens the page that does.
    if (await vscode.window.showWarningMessage(plainText(message), "Trust")) {
      await vscode.commands.executeCommand("workbench.trust.manage");
    }
  }

  async function checkSettings(): Promise<void> {
    if (!noticed && !vscode.workspace.isTrusted) await notice(await programsInSettings());
  }

  void checkSettings();
  return vscode.Disposable.from(
    server.onDidSkipPrograms(notice),
    vscode.workspace.onDidChangeWorkspaceFolders(checkSettings),
    // A restricted setting changes without an event.
    vscode.workspace.onDidSaveTextDocument(checkSettings),
  );
}

/** Reads the files, since VS Code hides a restricted setting from both `get` and `inspect`. */
async function programsInSettings(): Promise<string[]> {
  const { workspaceFile, workspaceFolders = [] } = vscode.workspace;
  const lists = workspaceFolders.map(({ uri }) => programsIn(vscode.Uri.joinPath(uri, ".vscode", "settings.json")));
  if (workspaceFile) lists.push(programsIn(workspaceFile, "settings"));
  return (await Promise.all(lists)).flat();
}

async function programsIn(file: vscode.Uri, section?: string): Promise<string[]> {
  try {
    return namedPrograms(new TextDecoder().decode(await vscode.workspace.fs.readFile(file)), section);
  } catch {
    // Most folders have no settings.
    return [];
  }
}
