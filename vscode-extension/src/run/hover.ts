import * as vscode from "vscode";
import type { PinnedRun } from "./pinnedRun";
import { hoverOf } from "./words";

/** Adds the whole of a value to the hover on its name. */
export function registerValueHover(run: PinnedRun): vscode.Disposable {
  return vscode.languages.registerHoverProvider("mlir", {
    provideHover(document, position) {
      const { shown } = run;
      const values = shown?.document === document ? shown.valuesAt(position) : [];
      if (!values[0]) return undefined;
      const parts = values.map(({ item }) => new vscode.MarkdownString(hoverOf(item)));
      if (!shown?.isCurrent) parts.push(new vscode.MarkdownString("From before the last edit."));
      return new vscode.Hover(parts, values[0].range);
    },
  });
}
