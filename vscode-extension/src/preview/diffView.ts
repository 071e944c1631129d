import { randomUUID } from "node:crypto";
import * as path from "node:path";
import * as vscode from "vscode";
import type { LivePreview } from "./livePreview";
import { renderSide, type Side } from "./render";

const scheme = "mlird-preview";

/** Shows previews as read-only diffs, and disposes each when its last tab is closed. */
export class DiffView implements vscode.TextDocumentContentProvider, vscode.FileDecorationProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  /** By the query of their documents' URIs. */
  private readonly previews = new Map<string, LivePreview>();
  private readonly subscriptions: vscode.Disposable;

  readonly onDidChange = this.changed.event;
  readonly onDidChangeFileDecorations = this.changed.event;

  constructor() {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      vscode.window.registerFileDecorationProvider(this),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => this.releaseClosed(closed)),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const preview of this.previews.values()) preview.dispose();
  }

  async show(preview: LivePreview, source: vscode.Uri): Promise<void> {
    const id = randomUUID();
    const name = path.posix.basename(source.path);
    // The extension .mlir selects the language, whatever the source is called.
    const uri = (side: Side) => vscode.Uri.from({ scheme, path: `/${side}.mlir`, query: id });
    this.previews.set(id, preview);
    preview.onDidChange(() => {
      this.changed.fire(uri("before"));
      this.changed.fire(uri("after"));
    });
    await vscode.commands.executeCommand(
      "vscode.diff",
      uri("before"),
      uri("after"),
      `${preview.state.title} (${name})`,
      {
        viewColumn: vscode.ViewColumn.Beside,
        preserveFocus: true,
      } satisfies vscode.TextDocumentShowOptions,
    );
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    const preview = this.previews.get(uri.query);
    // VS Code restores tabs after a reload, and on "Reopen Closed Editor".
    if (!preview) return "// This preview has ended. Run it again from the source.\n";
    return renderSide(preview.state, path.posix.basename(uri.path, ".mlir") as Side);
  }

  /** Marks the tab, since the first line may be scrolled out of sight. */
  provideFileDecoration(uri: vscode.Uri): vscode.FileDecoration | undefined {
    if (uri.scheme !== scheme || this.previews.get(uri.query)?.state.staleReason === undefined) return undefined;
    return new vscode.FileDecoration("!", "Out of date", new vscode.ThemeColor("list.warningForeground"));
  }

  private releaseClosed(closed: readonly vscode.Tab[]): void {
    const stillOpen = previewIds(vscode.window.tabGroups.all.flatMap((group) => group.tabs));
    for (const id of previewIds(closed).filter((id) => !stillOpen.includes(id))) {
      this.previews.get(id)?.dispose();
      this.previews.delete(id);
    }
  }
}

function previewIds(tabs: readonly vscode.Tab[]): string[] {
  return tabs.flatMap(({ input }) =>
    input instanceof vscode.TabInputTextDiff && input.modified.scheme === scheme ? [input.modified.query] : [],
  );
}
