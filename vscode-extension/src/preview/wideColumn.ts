import * as vscode from "vscode";
import { type Layout, rowForDiffs } from "./layout";

/** An editor group of the whole width that does not hide `source`. One is added if there is none. */
export async function wideColumn(source: vscode.Uri): Promise<vscode.ViewColumn> {
  const { activeTabGroup } = vscode.window.tabGroups;
  if (activeTabGroup.tabs.length === 0) return activeTabGroup.viewColumn;
  const current = await vscode.commands.executeCommand<Layout>("vscode.getEditorLayout");
  const { column, layout } = rowForDiffs(current, columnShowing(source));
  if (layout) await vscode.commands.executeCommand("vscode.setEditorLayout", layout);
  return column;
}

export function columnShowing(uri: vscode.Uri): vscode.ViewColumn | undefined {
  return vscode.window.tabGroups.all.find(
    ({ activeTab }) =>
      activeTab?.input instanceof vscode.TabInputText && activeTab.input.uri.toString() === uri.toString(),
  )?.viewColumn;
}
