import * as vscode from "vscode";
import type { PreviewTabs } from "./previewTabs";
import { sourceLineOf } from "./render";

/** Reveals and marks the source of the op that is selected in a preview. */
export class SourceMarker implements vscode.Disposable {
  private readonly mark = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.symbolHighlightBackground"),
  });
  private readonly subscription = vscode.window.onDidChangeTextEditorSelection((event) => this.follow(event));

  constructor(private readonly tabs: PreviewTabs) {}

  dispose(): void {
    this.subscription.dispose();
    this.mark.dispose();
  }

  /** Leaves the source's cursor where it is. */
  reveal(source: vscode.TextDocument, line: number): void {
    this.clear();
    const range = new vscode.Range(line, 0, line, 0);
    for (const editor of vscode.window.visibleTextEditors.filter(({ document }) => document === source)) {
      editor.setDecorations(this.mark, [range]);
      editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  private follow({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): void {
    // A selection also moves when a diff opens or refreshes.
    if (kind === undefined || textEditor !== vscode.window.activeTextEditor) return;
    const pane = this.tabs.paneAt(textEditor.document.uri);
    const line = pane && sourceLineOf(pane.preview.state, pane.part, pane.side, textEditor.selection.active.line);
    if (pane && line !== undefined) this.reveal(pane.preview.source, line);
    else this.clear();
  }

  private clear(): void {
    for (const editor of vscode.window.visibleTextEditors) editor.setDecorations(this.mark, []);
  }
}
