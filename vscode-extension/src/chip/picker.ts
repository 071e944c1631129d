import * as vscode from "vscode";
import { onDisk } from "../bytecode/uris";
import { errorMessage, plainText } from "../plainText";
import type { Server } from "../server/server";
import { type ChipParams, type ChipResult, chipRequest } from "./protocol";
import { chipSentence, isKnownChip } from "./words";

interface Choice extends vscode.QuickPickItem {
  /** Absent to unset it. */
  chip?: string;
}

/** Lets the user set or unset `mlird.chip`. Resolves to the chip, if they set one. */
export async function pickChip(server: Server, place: ChipParams): Promise<string | undefined> {
  try {
    const current = await server.request(chipRequest, place);
    const folder = folderOf(vscode.Uri.parse(place.textDocument.uri));
    const choice = await ask(current, choices(current, folder));
    if (!choice) return undefined;
    await writeSetting(folder, choice.chip);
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

function ask(current: ChipResult, listed: Choice[]): Promise<Choice | undefined> {
  const picker = vscode.window.createQuickPick<Choice>();
  // A chip with features has a row only once it is typed.
  const typedChoice = (): Choice | undefined => {
    const chip = picker.value.trim();
    const isNew = /^[^:]+:\S+$/.test(chip) && !listed.some((choice) => choice.chip === chip);
    return isNew && isKnownChip(chip, current.chips)
      ? { label: plainText(chip), description: "as typed", alwaysShow: true, chip }
      : undefined;
  };
  picker.title = "Select AMD chip, or type one with features, such as gfx1100:+wavefrontsize64";
  picker.placeholder = plainText(chipSentence(current));
  picker.items = listed;
  picker.onDidChangeValue(() => {
    const typed = typedChoice();
    if (typed) picker.items = [typed, ...listed];
    else if (picker.items.length > listed.length) picker.items = listed;
  });
  picker.show();
  return new Promise<Choice | undefined>((resolve) => {
    picker.onDidAccept(() => {
      // On a slow connection, Enter can come before the typed text has its row.
      const [selected] = picker.selectedItems;
      const choice = selected && listed.includes(selected) ? selected : typedChoice();
      if (choice) resolve(choice);
    });
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}

function choices(current: ChipResult, folder: vscode.WorkspaceFolder | undefined): Choice[] {
  const names = new Set(current.chips);
  if (current.chip && isKnownChip(current.chip, current.chips)) names.add(current.chip);
  const chips = [...names].map(
    (chip): Choice => ({ label: plainText(chip), description: chip === current.chip ? "in use" : undefined, chip }),
  );
  // Enter on the untouched list keeps the chip.
  chips.sort((a, b) => Number(b.chip === current.chip) - Number(a.chip === current.chip));
  const configured = vscode.workspace.getConfiguration("mlird", folder ?? null).get("chip", "");
  if (configured) chips.splice(1, 0, { label: "Unset mlird.chip", description: plainText(`now ${configured}`) });
  return chips;
}

/** The folder is found by the file on disk, also for its bytecode's text or its version in git. */
function folderOf(uri: vscode.Uri): vscode.WorkspaceFolder | undefined {
  return vscode.workspace.getWorkspaceFolder(uri) ?? vscode.workspace.getWorkspaceFolder(onDisk(uri));
}

/** A chip belongs to the file's folder, else to the workspace, if there is one. Unsetting removes the value in force. */
function writeSetting(folder: vscode.WorkspaceFolder | undefined, chip: string | undefined): Thenable<void> {
  const settings = vscode.workspace.getConfiguration("mlird", folder ?? null);
  const values = settings.inspect("chip");
  const inFolder = chip ? folder : values?.workspaceFolderValue;
  const inWorkspace = chip ? vscode.workspace.workspaceFolders?.length : values?.workspaceValue;
  const { WorkspaceFolder, Workspace, Global } = vscode.ConfigurationTarget;
  if (inFolder) return settings.update("chip", chip, WorkspaceFolder);
  return settings.update("chip", chip, inWorkspace ? Workspace : Global);
}
