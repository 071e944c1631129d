import * as vscode from "vscode";
import { errorMessage, plainText } from "../plainText";
import type { Server } from "../server/server";
import { type ChipParams, type ChipResult, chipRequest } from "./protocol";
import { chipSentence } from "./words";

interface Choice extends vscode.QuickPickItem {
  /** Absent to unset it. */
  chip?: string;
}

/** Lets the user set or unset `mlird.chip`. Resolves to the chip, if they set one. */
export async function pickChip(server: Server, place: ChipParams): Promise<string | undefined> {
  try {
    const current = await server.request(chipRequest, place);
    const choice = await vscode.window.showQuickPick(choices(current), {
      title: "Select AMD chip",
      placeHolder: plainText(chipSentence(current)),
    });
    if (!choice) return undefined;
    await writeSetting(choice.chip);
    if (current.origin === "target" && choice.chip && choice.chip !== current.chip) {
      const message = `${choice.chip} is set for code with no target. Here, ${chipSentence(current)}`;
      void vscode.window.showInformationMessage(plainText(message));
    }
    return choice.chip;
  } catch (error) {
    void vscode.window.showErrorMessage(plainText(`Cannot select a chip: ${errorMessage(error)}`));
    return undefined;
  }
}

function choices(current: ChipResult): Choice[] {
  const chips = current.chips.map(
    (chip): Choice => ({ label: plainText(chip), description: chip === current.chip ? "in use" : undefined, chip }),
  );
  // Enter on the untouched list keeps the chip.
  chips.sort((a, b) => Number(b.chip === current.chip) - Number(a.chip === current.chip));
  const configured = vscode.workspace.getConfiguration("mlird").get("chip", "");
  if (configured) chips.splice(1, 0, { label: "Unset mlird.chip", description: plainText(`now ${configured}`) });
  return chips;
}

/** A chip belongs to the workspace, if there is one. Unsetting removes the value that is in force. */
function writeSetting(chip: string | undefined): Thenable<void> {
  const settings = vscode.workspace.getConfiguration("mlird");
  const inWorkspace = chip ? vscode.workspace.workspaceFolders?.length : settings.inspect("chip")?.workspaceValue;
  const { Workspace, Global } = vscode.ConfigurationTarget;
  return settings.update("chip", chip, inWorkspace ? Workspace : Global);
}
