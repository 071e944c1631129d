import * as vscode from "vscode";
import type { SelectedPython } from "./selectedPython";

type Settings = Record<string, unknown>;

/** The window's settings, with each folder's project settings under `folders`. The server expands their paths. */
export function currentSettings(python: SelectedPython): Settings {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => {
    const { path, trace, inlayHints, ...project } = settingsOf(uri, python);
    return [uri.toString(), project];
  });
  return { ...settingsOf(undefined, python), folders: Object.fromEntries(folders) };
}

function settingsOf(folder: vscode.Uri | undefined, python: SelectedPython): Settings {
  const settings = vscode.workspace.getConfiguration(undefined, folder ?? null).get<Settings>("mlird", {});
  // Always written over, since VS Code also passes on a key of settings.json that no extension declares.
  return { ...settings, selectedPython: python.of(folder) };
}
