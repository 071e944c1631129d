import * as vscode from "vscode";

/**
 * A double click goes by `editor.wordSeparators`, which leaves out `-` and the sigils so that `%c-1_i32` is one word.
 * That also joins `d0-1` and the `%a-` of `%a->`, so this cuts such a selection to the language's word at the click.
 */
export function narrowDoubleClicks(): vscode.Disposable {
  let firstClick: { editor: vscode.TextEditor; position: vscode.Position } | undefined;

  return vscode.window.onDidChangeTextEditorSelection(({ textEditor: editor, selections, kind }) => {
    const click = firstClick?.editor === editor ? firstClick.position : undefined;
    const selection = selections.length === 1 ? selections[0] : undefined;
    firstClick = selection?.isEmpty ? { editor, position: selection.active } : undefined;
    if (editor.document.languageId !== "mlir" || kind !== vscode.TextEditorSelectionChangeKind.Mouse) return;
    // A drag or a Shift+click is anchored at the first click.
    if (!click || !selection?.contains(click) || selection.anchor.isEqual(click)) return;
    if (!/^[\w$%^@#!-]+$/.test(editor.document.getText(selection))) return;

    const word = editor.document.getWordRangeAtPosition(click)?.intersection(selection);
    if (word && !word.isEmpty && !word.isEqual(selection))
      editor.selection = new vscode.Selection(word.start, word.end);
  });
}
