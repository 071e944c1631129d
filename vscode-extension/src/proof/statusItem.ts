import * as vscode from "vscode";
import { setContext } from "../context";
import { plainText } from "../plainText";
import type { PreviewTabs } from "../preview/previewTabs";
import { judgedInSight, showVerdictCommand } from "./commands";
import type { Verdict } from "./protocol";
import { differs, proofLines, shortVerdict } from "./words";

const icons: Record<Verdict, string> = { proved: "verified", tested: "beaker", unknown: "question", differs: "error" };

/** Repeats the verdict of the preview in sight, since a diff opens at its first change and may hide its first lines. */
export function showVerdictStatus(tabs: PreviewTabs): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("verdict", vscode.StatusBarAlignment.Left);
  item.name = "MLIR Verdict";
  item.command = showVerdictCommand;

  function update(): void {
    const state = judgedInSight(tabs)?.state;
    const proof = state?.staleReason === undefined ? state?.proof : undefined;
    void setContext("mlird.previewDiffers", differs(proof));
    if (typeof proof !== "object") {
      item.hide();
      return;
    }
    item.text = `$(${icons[proof.verdict]}) ${shortVerdict(proof)}`;
    item.tooltip = plainText(proofLines(proof).join("\n"));
    item.backgroundColor = differs(proof) ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  }

  return vscode.Disposable.from(item, tabs.onDidChange(update), vscode.window.tabGroups.onDidChangeTabs(update));
}
