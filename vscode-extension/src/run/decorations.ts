import * as vscode from "vscode";
import type { PinnedRun } from "./pinnedRun";

function labelType(colour: string, background?: string): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    after: {
      margin: "0 0 0 2em",
      fontStyle: "italic",
      color: new vscode.ThemeColor(colour),
      backgroundColor: background && new vscode.ThemeColor(background),
    },
  });
}

/** Shows the pinned run's values at the ends of their lines, and dims the ops that it did not reach. */
export class ValueDecorations implements vscode.Disposable {
  private readonly labelTypes = {
    value: labelType("mlird.valueForeground", "mlird.valueBackground"),
    stop: labelType("editorWarning.foreground"),
    stale: labelType("disabledForeground"),
  };
  private readonly unreached = vscode.window.createTextEditorDecorationType({
    opacity: "0.45",
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly run: PinnedRun) {
    this.subscriptions = vscode.Disposable.from(
      ...Object.values(this.labelTypes),
      this.unreached,
      run.onDidChange(() => this.draw()),
      vscode.window.onDidChangeVisibleTextEditors(() => run.shown && this.draw()),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const shown = this.run.shown?.document === editor.document ? this.run.shown : undefined;
      const isStale = shown?.staleReason !== undefined;
      const labels = shown?.labels.filter(({ isAbove }) => !isAbove) ?? [];
      for (const [kind, type] of Object.entries(this.labelTypes)) {
        const decorations = labels
          .filter((label) => kind === (isStale ? "stale" : label.kind))
          .map(({ line, text }) => {
            const { end } = editor.document.lineAt(line).range;
            return { range: new vscode.Range(end, end), renderOptions: { after: { contentText: text } } };
          });
        editor.setDecorations(type, decorations);
      }
      editor.setDecorations(this.unreached, shown && !isStale ? shown.unreached : []);
    }
  }
}
