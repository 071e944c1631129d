import * as vscode from "vscode";
import type { PreviewTabs } from "../preview/previewTabs";

/** The lines of `proofLines`, as comments. */
const difference = /^\/\/ Differs \(.*(?:\n\/\/ {3}.*)*/gm;

/** Makes a difference stand out from the other comments at the top of a preview. */
export function highlightDifferences(tabs: PreviewTabs): vscode.Disposable {
  const type = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    // Red would read as lines that were removed.
    backgroundColor: new vscode.ThemeColor("inputValidation.warningBackground"),
    color: new vscode.ThemeColor("editor.foreground"),
  });

  function draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      if (tabs.paneAt(document.uri)?.preview.state.proof === undefined) continue;
      const ranges = [...document.getText().matchAll(difference)].map(
        ({ 0: text, index }) => new vscode.Range(document.positionAt(index), document.positionAt(index + text.length)),
      );
      editor.setDecorations(type, ranges);
    }
  }

  return vscode.Disposable.from(
    type,
    vscode.window.onDidChangeVisibleTextEditors(draw),
    vscode.workspace.onDidChangeTextDocument(({ document }) => tabs.paneAt(document.uri) && draw()),
  );
}
