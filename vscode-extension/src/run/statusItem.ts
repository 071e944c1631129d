import * as vscode from "vscode";
import { setContext } from "../context";
import { plainText } from "../plainText";
import type { PinnedRun } from "./pinnedRun";

/** Says in the status bar that a run is pinned; a click stops it. */
export class RunStatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("run", vscode.StatusBarAlignment.Left);
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly run: PinnedRun) {
    this.subscriptions = vscode.Disposable.from(
      this.item,
      run.onDidChange(() => this.update()),
    );
    this.item.name = "MLIR Run";
    this.item.command = "mlird.stopRun";
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private update(): void {
    const { shown } = this.run;
    void setContext("mlird.hasRun", shown !== undefined);
    if (!shown) {
      this.item.hide();
      return;
    }
    const { result, staleReason } = shown;
    const isStale = staleReason !== undefined;
    const state = isStale ? `Out of date: ${staleReason}` : "It runs again after each edit.";
    this.item.text = `$(debug-stop) Values of ${plainText(result.function)}${isStale ? " (out of date)" : ""}`;
    this.item.tooltip = plainText(`${state}\nClick to stop showing values.`);
    this.item.show();
  }
}
