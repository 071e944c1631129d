import * as vscode from "vscode";
import { setContext } from "../context";
import type { PreviewTabs } from "./previewTabs";

/** Registers "Compare with Previous Build", and offers it on the previews in sight whose compiler was rebuilt. */
export function registerCompareBuilds(tabs: PreviewTabs): vscode.Disposable {
  const comparable = () => tabs.inSight().filter(({ pane }) => pane.preview.state.previousBuild);

  function offer(): void {
    const uris = comparable().map(({ uri }) => uri.toString());
    void setContext("mlird.rebuiltPreviews", uris);
    void setContext("mlird.hasRebuiltPreview", uris.length > 0);
  }

  /** A title button gives its editor's URI. From the palette, the focus is often still in the source. */
  async function compare(clicked?: vscode.Uri): Promise<void> {
    const uri = clicked ?? vscode.window.activeTextEditor?.document.uri;
    const pane = (uri && tabs.paneAt(uri)) ?? comparable()[0]?.pane;
    if (pane?.preview.state.previousBuild) await tabs.showBuilds(pane.preview, pane.part);
    else void vscode.window.showInformationMessage("Keep a preview open, and rebuild its compiler to compare builds.");
  }

  return vscode.Disposable.from(
    tabs.onDidChange(offer),
    vscode.window.tabGroups.onDidChangeTabs(offer),
    vscode.commands.registerCommand("mlird.compareBuilds", compare),
  );
}
