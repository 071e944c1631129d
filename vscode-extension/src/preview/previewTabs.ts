import { randomUUID } from "node:crypto";
import * as path from "node:path";
import * as vscode from "vscode";
import { errorMessage } from "../plainText";
import { isTooCostlyToDiff } from "./diffCost";
import type { LivePreview } from "./livePreview";
import { isListing, type Part } from "./outcome";
import type { ListingLanguage } from "./protocol";
import { comparisonOf, opensAtTop, partTitle, renderSide, type ShownSide, type Side } from "./render";
import { columnShowing, wideColumn } from "./wideColumn";

export const previewScheme = "mlird-preview";
export const panesWithoutDiff: vscode.DocumentSelector = { scheme: previewScheme, pattern: "**/*-alone.mlir" };

/** package.json gives each of these endings a language. */
const listingFormats = {
  isa: { ending: ".amdgcn", comment: ";" },
  llvm: { ending: ".lowered.ll", comment: ";" },
  asm: { ending: ".lowered.s", comment: "#" },
};

/** What one side of a diff, or a listing, shows. */
export interface Pane {
  preview: LivePreview;
  part: Part;
  side: ShownSide;
}

interface DiffOptions {
  side?: Side;
  line?: number;
  insists?: boolean;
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
      vscode.workspace.registerTextDocumentContentProvider(previewScheme, this),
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

  /**
   * Opens at a line of a side, or else at the first change, and resolves to that side's URI.
   * If VS Code would take long to compare them, it opens alone, unless the user `insists`.
   */
  async showDiff(
    preview: LivePreview,
    part: Part,
    { side = "after", line, insists }: DiffOptions = {},
  ): Promise<vscode.Uri> {
    // The panes report a failure.
    await preview.fetchText(part).catch(() => {});
    const texts = comparisonOf(preview.state.outcome, part);
    const isAlone = !insists && isTooCostlyToDiff(texts?.before.text ?? "", texts?.after.text ?? "");
    const paneOf = (side: Side) => this.addPane(`${side}${isAlone ? "-alone" : ""}.mlir`, { preview, part, side });
    const sides = { before: paneOf("before"), after: paneOf("after") };
    const title = `${partTitle(preview.state, part)} (${preview.source.name})`;
    const start = line ?? (opensAtTop(preview.state, part) ? 0 : undefined);
    const viewColumn = await this.stepColumn(preview);
    const covered = vscode.window.tabGroups.all.find((group) => group.viewColumn === viewColumn)?.activeTab;
    const options: vscode.TextDocumentShowOptions & { background: boolean } = {
      viewColumn,
      preserveFocus: true,
      // Otherwise the diff's group becomes the active one, and gets the source's Save and Go to Line.
      // In the background, a diff only shows if its group is empty or it replaces a preview tab.
      background: line === undefined && (covered?.isPreview ?? true),
      selection: start === undefined ? undefined : new vscode.Range(start, 0, start, 0),
    };
    if (isAlone) {
      const label = `${title}, ${side === "after" ? "result" : "input"} only: too large a diff`;
      await vscode.commands.executeCommand("vscode.open", sides[side], options, label);
    } else await vscode.commands.executeCommand("vscode.diff", sides.before, sides.after, title, options);
    this.catchUp(Object.values(sides));
    return sides[side];
  }

  /** Opens the result of the compiler's previous build against the current one. */
  async showBuilds(preview: LivePreview, part: Part): Promise<void> {
    const ending = isListing(part) ? listingFormats[part].ending : ".mlir";
    const previous = this.addPane(`previous-build${ending}`, { preview, part, side: "previousBuild" });
    const current = this.addPane(`current-build${ending}`, { preview, part, side: "after" });
    const title = `Previous ↔ current build: ${partTitle(preview.state, part)} (${preview.source.name})`;
    const options: vscode.TextDocumentShowOptions = { viewColumn: await this.stepColumn(preview), preview: false };
    await vscode.commands.executeCommand("vscode.diff", previous, current, title, options);
    this.catchUp([previous, current]);
  }

  async showAssembly(preview: LivePreview): Promise<void> {
    const viewColumn = this.columnWith(isAmdAssembly, preview) ?? vscode.ViewColumn.Beside;
    await this.showText({ preview, part: "whole", side: "after" }, listingFormats.isa.ending, viewColumn);
  }

  /** Opens where the diffs of the other steps do. */
  async showListing(preview: LivePreview, part: ListingLanguage): Promise<void> {
    await this.showText({ preview, part, side: "after" }, listingFormats[part].ending, await this.stepColumn(preview));
  }

  paneAt(uri: vscode.Uri): Pane | undefined {
    if (uri.scheme !== previewScheme) return undefined;
    return [...this.entries.values()].map(({ panes }) => panes.get(uri.toString())).find(Boolean);
  }

  /** The results that the editor groups have in front, but for comparisons of builds. */
  inSight(): { uri: vscode.Uri; pane: Pane }[] {
    return vscode.window.tabGroups.all.flatMap(({ activeTab }) => {
      const input = activeTab?.input;
      if (input instanceof vscode.TabInputTextDiff && this.paneAt(input.original)?.side === "previousBuild") return [];
      const uri = activeTab && resultIn(activeTab);
      const pane = uri && this.paneAt(uri);
      return pane ? [{ uri, pane }] : [];
    });
  }

  /** The line of the cursor, if a preview has the focus. */
  selectedLine(): (Pane & { line: number }) | undefined {
    const editor = vscode.window.activeTextEditor;
    const pane = editor && this.paneAt(editor.document.uri);
    return pane && { ...pane, line: editor.selection.active.line };
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const pane = this.paneAt(uri);
    const comment = Object.values(listingFormats).find(({ ending }) => uri.path.endsWith(ending))?.comment ?? "//";
    // VS Code restores tabs after a reload, and on "Reopen Closed Editor".
    if (!pane) return `${comment} This preview has ended. Run it again from the source.\n`;
    const { preview, part, side } = pane;
    try {
      await preview.fetchText(part);
    } catch (error) {
      return renderSide({ ...preview.state, staleReason: errorMessage(error) }, part, side, comment);
    }
    return renderSide(preview.state, part, side, comment);
  }

  /** Marks the tab, since the first line may be scrolled out of sight. */
  provideFileDecoration(uri: vscode.Uri): vscode.FileDecoration | undefined {
    if (this.paneAt(uri)?.preview.state.staleReason === undefined) return undefined;
    return new vscode.FileDecoration("!", "Out of date", new vscode.ThemeColor("list.warningForeground"));
  }

  private async showText(pane: Pane, ending: string, viewColumn: vscode.ViewColumn): Promise<void> {
    const uri = this.addPane(path.posix.parse(pane.preview.source.uri.path).name + ending, pane);
    await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true });
    this.catchUp([uri]);
  }

  private async stepColumn(preview: LivePreview): Promise<vscode.ViewColumn> {
    return this.columnWith((tab) => !isAmdAssembly(tab), preview) ?? (await wideColumn(preview.source.uri));
  }

  /** VS Code drops a change that comes after it has read a document and before it has opened it. */
  private catchUp(uris: vscode.Uri[]): void {
    for (const uri of uris) this.changed.fire(uri);
  }

  /** The extension of `name` selects the language. */
  private addPane(name: string, pane: Pane): vscode.Uri {
    const { id, panes } = this.entryOf(pane.preview);
    const uri = vscode.Uri.from({ scheme: previewScheme, path: `/${name}`, query: `${id}-${pane.part}` });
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

  /** The group that already has previews of a kind, wherever the user has moved it, unless that would hide the source. */
  private columnWith(isOfKind: (tab: vscode.Tab) => boolean, preview: LivePreview): vscode.ViewColumn | undefined {
    return vscode.window.tabGroups.all.find(
      ({ tabs, viewColumn }) =>
        viewColumn !== columnShowing(preview.source.uri) && tabs.some((tab) => isOfKind(tab) && this.previewIn(tab)),
    )?.viewColumn;
  }

  private previewIn(tab: vscode.Tab): LivePreview | undefined {
    const uri = resultIn(tab);
    return uri && this.paneAt(uri)?.preview;
  }

  private releaseIfUnused(preview: LivePreview): void {
    const hasTab = vscode.window.tabGroups.all.some(({ tabs }) => tabs.some((tab) => this.previewIn(tab) === preview));
    if (hasTab || this.entries.get(preview)?.holds) return;
    preview.dispose();
    this.entries.delete(preview);
  }
}

/** A tab's text, or the right side of its diff. */
function resultIn({ input }: vscode.Tab): vscode.Uri | undefined {
  if (input instanceof vscode.TabInputText) return input.uri;
  return input instanceof vscode.TabInputTextDiff ? input.modified : undefined;
}

function isAmdAssembly({ input }: vscode.Tab): boolean {
  return input instanceof vscode.TabInputText && input.uri.path.endsWith(listingFormats.isa.ending);
}
