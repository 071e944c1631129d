import * as vscode from "vscode";
import { errorMessage, plainText } from "../plainText";
import type { DocumentParams } from "../preview/protocol";
import { type Judge, useToolCommand } from "./protocol";

interface Choice extends vscode.QuickPickItem {
  run(): Thenable<unknown>;
}

/** Offers the compiler that the server found for a file, and the settings that name one. */
export async function showJudgeMenu(file: DocumentParams, { detail, offer }: Judge): Promise<void> {
  const choices = [
    ...(offer ? [offerChoice(file, offer)] : []),
    settingChoice("Set an opt tool...", "mlird.optTool"),
    settingChoice("Set a Python interpreter with MLIR bindings...", "mlird.python"),
  ];
  const options = { title: "Compiler for this file", placeHolder: plainText(detail) };
  await (await vscode.window.showQuickPick(choices, options))?.run();
}

function offerChoice(file: DocumentParams, offer: string): Choice {
  return {
    label: `$(verified-filled) Check with ${plainText(offer)}`,
    description: "noted in .mlird.json",
    async run() {
      try {
        await vscode.commands.executeCommand(useToolCommand, file);
      } catch (error) {
        void vscode.window.showErrorMessage(plainText(`Cannot check with ${offer}: ${errorMessage(error)}`));
      }
    },
  };
}

function settingChoice(label: string, setting: string): Choice {
  return {
    label: `$(gear) ${label}`,
    description: setting,
    // A compiler belongs to one project, so this is not the page of the user's settings.
    run: () =>
      vscode.commands.executeCommand(
        vscode.workspace.workspaceFolders ? "workbench.action.openWorkspaceSettings" : "workbench.action.openSettings",
        { query: setting },
      ),
  };
}
