import { randomUUID } from "node:crypto";
import * as path from "node:path";
import * as vscode from "vscode";
import type { LivePreview } from "./livePreview";
import type { Part } from "./outcome";
import { partTitle, renderSide, type Side } from "./render";

const scheme = "mlird-preview";
const assemblyExtension = ".amdgcn";

/** What one side of a diff, or an assembly listing, shows. */
export interface Pane {
  preview: LivePreview;
  part: Part;
  side: Side;
}

interface Entry {
  id: string;
  /** By their URIs. */
  panes: Map<string, Pane>;
  holds: number;
}

/** Shows previews in read-only tabs, and disposes each once it has no tab and nothing holds it. */
export class PreviewTabs
  implements vscode.TextDocumentContentProvider, vscode.FileDecorationProvider, vscode.Disposable
{
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly entries = new Map<LivePreview, Entry>();
  private readonly subscriptions: vscode.Disposable;

  readonly onDidChange = this.changed.event;
  readonly onDidChangeFileDecorations = this.changed.event;

  constructor() {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      vscode.window.registerFileDecorationProvider(this),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        for (const preview of closed.map((tab) => this.previewIn(tab))) if (preview) this.releaseIfUnused(preview);
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const preview of this.entries.keys()) preview.dispose();
  }

  /** Keeps a preview alive without a tab. */
  hold(preview: LivePreview): vscode.Disposable {
    const entry = this.entryOf(preview);
    entry.holds++;
    return new vscode.Disposable(() => {
      entry.holds--;
      this.releaseIfUnused(preview);
    });
  }

  async showDiff(preview: LivePreview, part: Part): Promise<void> {
    const uris = (["before", "after"] as const).map((side) => this.addPane(`${side}.mlir`, { preview, part, side }));
    const title = `${partTitle(preview.state, part)} (${path.posix.basename(preview.source.uri.path)})`;
    const options: vscode.TextDocumentShowOptions = { viewColumn: this.column(preview), preserveFocus: true };
    await vscode.commands.executeCommand("vscode.diff", ...uris, title, options);
    this.catchUp(uris);
  }

  async showAssembly(preview: LivePreview): Promise<void> {
    const name = path.posix.parse(preview.source.uri.path).name + assemblyExtension;
    const uri = this.addPane(name, { preview, part: "whole", side: "after" });
    await vscode.window.showTextDocument(uri, { viewColumn: this.column(preview), preserveFocus: true });
    this.catchUp([uri]);
  }

  paneAt(uri: vscode.Uri): Pane | undefined {
    if (uri.scheme !== scheme) return undefined;
    return [...this.entries.values()].map(({ panes }) => panes.get(uri.toString())).find(Boolean);
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    const pane = this.paneAt(uri);
    const comment = uri.path.endsWith(assemblyExtension) ? ";" : "//";
    // VS Code restores tabs after a reload, and on "Reopen Closed Editor".
    if (!pane) return `${comment} This preview has ended. Run it again from the source.\n`;
    return renderSide(pane.preview.state, pane.part, pane.side, comment);
  }

  /** Marks the tab, since the first line may be scrolled out of sight. */
  provideFileDecoration(uri: vscode.Uri): vscode.FileDecoration | undefined {
    if (this.paneAt(uri)?.preview.state.staleReason === undefined) return undefined;
    return new vscode.FileDecoration("!", "Out of date", new vscode.ThemeColor("list.warningForeground"));
  }

  /** VS Code drops a change that comes after it has read a document and before it has opened it. */
  private catchUp(uris: vscode.Uri[]): void {
    for (const uri of uris) this.changed.fire(uri);
  }

  /** The extension of `name` selects the language. */
  private addPane(name: string, pane: Pane): vscode.Uri {
    const { id, panes } = this.entryOf(pane.preview);
    const uri = vscode.Uri.from({ scheme, path: `/${name}`, query: `${id}-${pane.part}` });
    panes.set(uri.toString(), pane);
    return uri;
  }

  private entryOf(preview: LivePreview): Entry {
    const known = this.entries.get(preview);
    if (known) return known;
    const entry: Entry = { id: randomUUID(), panes: new Map(), holds: 0 };
    this.entries.set(preview, entry);
    preview.onDidChange(() => {
      for (const uri of entry.panes.keys()) this.changed.fire(vscode.Uri.parse(uri));
    });
    return entry;
  }

  /** "Beside" alone would open one more column for each step while a diff has the focus. */
  private column({ source }: LivePreview): vscode.ViewColumn {
    const sourceColumn = vscode.window.visibleTextEditors.find(({ document }) => document === source)?.viewColumn;
    const withPreviews = vscode.window.tabGroups.all.find(
      ({ tabs, viewColumn }) => viewColumn !== sourceColumn && tabs.some((tab) => this.previewIn(tab)),
    );
    return withPreviews?.viewColumn ?? vscode.ViewColumn.Beside;
  }

  private previewIn({ input }: vscode.Tab): LivePreview | undefined {
    if (input instanceof vscode.TabInputText) return this.paneAt(input.uri)?.preview;
    return input instanceof vscode.TabInputTextDiff ? this.paneAt(input.modified)?.preview : undefined;
  }

  private releaseIfUnused(preview: LivePreview): void {
    const hasTab = vscode.window.tabGroups.all.some(({ tabs }) => tabs.some((tab) => this.previewIn(tab) === preview));
    if (hasTab || this.entries.get(preview)?.holds) return;
    preview.dispose();
    this.entries.delete(preview);
  }
}
