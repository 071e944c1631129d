import * as vscode from "vscode";

type Settings = Record<string, unknown>;

/** The window's settings, with each folder's project settings under `folders`. The server expands their paths. */
export function currentSettings(): Settings {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => {
    const { path, trace, inlayHints, ...project } = settingsOf(uri);
    return [uri.toString(), project];
  });
  return { ...settingsOf(null), folders: Object.fromEntries(folders) };
}

function settingsOf(folder: vscode.Uri | null): Settings {
  return vscode.workspace.getConfiguration(undefined, folder).get("mlird", {});
}
