import * as vscode from "vscode";
import { plainText } from "../plainText";
import type { PinnedRun } from "./pinnedRun";

/** Shows the labels that would lie off the screen above their lines. Only a lens can take a row of its own. */
export function registerValueLenses(run: PinnedRun): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider("mlir", {
    onDidChangeCodeLenses: run.onDidChange,
    provideCodeLenses(document) {
      const { shown } = run;
      if (shown?.document !== document) return [];
      const lead = shown.staleReason === undefined ? "" : "Out of date: ";
      return shown.labels
        .filter(({ isAbove }) => isAbove)
        .map(
          ({ line, text }) =>
            new vscode.CodeLens(document.lineAt(line).range, { title: plainText(lead + text), command: "" }),
        );
    },
  });
}
