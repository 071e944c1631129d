import * as vscode from "vscode";
import { activeMlirEditor } from "../cursor";
import { endsInCheckedName } from "./checkedName";

/**
 * Brings up completion after `acme.` in a CHECK line. VS Code ignores a trigger character that is part of a word, as
 * `.` is in MLIR, and leaves it to the quick suggestions, which are off in comments.
 */
export function suggestInChecks(): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges: [change], reason }) => {
    const isUndoOrRedo = reason !== undefined;
    if (change?.text !== "." || isUndoOrRedo || document !== activeMlirEditor()?.document) return;
    const { line, character } = change.range.start;
    if (!endsInCheckedName(document.lineAt(line).text.slice(0, character + 1))) return;
    // With `auto`, an empty list shows nothing.
    void vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
  });
}
