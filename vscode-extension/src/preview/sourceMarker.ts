import * as vscode from "vscode";
import type { PreviewTabs } from "./previewTabs";
import { sourceLineOf } from "./render";

/** Reveals and marks the source of the op that is selected in a preview. */
export class SourceMarker implements vscode.Disposable {
  private readonly mark = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.symbolHighlightBackground"),
    // The background alone is lost among a diff's colours.
    borderColor: new vscode.ThemeColor("focusBorder"),
    borderStyle: "solid",
    borderWidth: "1px 0",
  });
  private readonly subscription = vscode.window.onDidChangeTextEditorSelection((event) => this.follow(event));
  private ownSelection: vscode.Selection | undefined;

  constructor(private readonly tabs: PreviewTabs) {}

  dispose(): void {
    this.subscription.dispose();
    this.mark.dispose();
  }

  /** Leaves the cursor where it is. */
  reveal(uri: vscode.Uri, line: number): void {
    this.clear();
    const range = new vscode.Range(line, 0, line, 0);
    for (const editor of editorsOf(uri)) {
      editor.setDecorations(this.mark, [range]);
      editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  /** For a side of a diff. Also moves the cursor there, so that the next command acts on that op. */
  select(uri: vscode.Uri, line: number): void {
    this.ownSelection = new vscode.Selection(line, 0, line, 0);
    for (const editor of editorsOf(uri)) editor.selection = this.ownSelection;
    this.reveal(uri, line);
  }

  private follow({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): void {
    // A selection also moves when a diff opens or refreshes.
    if (kind === undefined || textEditor !== vscode.window.activeTextEditor) return;
    if (kind === vscode.TextEditorSelectionChangeKind.Command && this.ownSelection?.isEqual(textEditor.selection))
      return;
    const pane = this.tabs.paneAt(textEditor.document.uri);
    const line = pane && sourceLineOf(pane.preview.state, pane.part, pane.side, textEditor.selection.active.line);
    if (pane && line !== undefined) this.reveal(pane.preview.source.uri, line);
    else this.clear();
  }

  private clear(): void {
    for (const editor of vscode.window.visibleTextEditors) editor.setDecorations(this.mark, []);
  }
}

function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter(({ document }) => document.uri.toString() === uri.toString());
}
