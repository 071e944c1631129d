import * as path from "node:path";
import * as vscode from "vscode";
import { setContext } from "../context";
import { plainText } from "../plainText";
import { copyReproducer } from "../preview/failure";
import type { LivePreview } from "../preview/livePreview";
import type { Part } from "../preview/outcome";
import type { PreviewTabs } from "../preview/previewTabs";
import type { SourceMarker } from "../preview/sourceMarker";
import { type Row, rowsOf } from "./rows";

const viewId = "mlird.steps";
const openCommand = "mlird.steps.open";

/** A row's label can only be coloured through the decoration of a URI. */
const dimmedUri = vscode.Uri.from({ scheme: "mlird-step", path: "/unchanged" });
const dim = new vscode.ThemeColor("disabledForeground");

const icons: Record<Row["kind"], vscode.ThemeIcon> = {
  whole: new vscode.ThemeIcon("list-ordered"),
  changed: new vscode.ThemeIcon("diff"),
  unchanged: new vscode.ThemeIcon("dash", dim),
  failed: new vscode.ThemeIcon("error", new vscode.ThemeColor("errorForeground")),
};

/** The view that lists the steps of the latest pipeline or dump. */
export class StepTree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly view: vscode.TreeView<Row>;
  private readonly subscriptions: vscode.Disposable;
  private shown: { preview: LivePreview; subscriptions: vscode.Disposable } | undefined;
  private previewsShown = 0;
  private rows: Row[] = [];
  private endProgress: (() => void) | undefined;

  readonly onDidChangeTreeData = this.changed.event;

  constructor(
    private readonly tabs: PreviewTabs,
    private readonly marker: SourceMarker,
  ) {
    const { registerCommand } = vscode.commands;
    this.view = vscode.window.createTreeView(viewId, { treeDataProvider: this });
    this.subscriptions = vscode.Disposable.from(
      this.view,
      vscode.window.registerFileDecorationProvider({
        provideFileDecoration: (uri) => (uri.scheme === dimmedUri.scheme ? { color: dim } : undefined),
      }),
      registerCommand(openCommand, (part: Part) => this.open(part)),
      registerCommand("mlird.steps.rerun", () => this.shown?.preview.refresh()),
      registerCommand("mlird.steps.cancel", () => this.shown?.preview.cancel()),
      registerCommand("mlird.steps.close", () => this.close()),
      registerCommand("mlird.copyReproducer", () => {
        const failure = this.shown?.preview.state.outcome.failure;
        return failure && copyReproducer(failure);
      }),
    );
  }

  dispose(): void {
    this.shown?.subscriptions.dispose();
    this.subscriptions.dispose();
  }

  /** Lists a preview's steps in place of the last one's, and opens the first diff worth seeing. */
  async show(preview: LivePreview): Promise<void> {
    this.shown?.subscriptions.dispose();
    this.previewsShown++;
    this.shown = {
      preview,
      subscriptions: vscode.Disposable.from(
        this.tabs.hold(preview),
        preview.onDidStart(() => this.beginProgress()),
        preview.onDidChange(() => this.update()),
      ),
    };
    this.update();
    await setContext("mlird.hasSteps", true);
    const first = this.rows.find(({ kind }) => kind !== "unchanged") ?? this.rows[0];
    // Not TreeView.reveal, which fails while a view that has just appeared loads its rows.
    await vscode.commands.executeCommand(`${viewId}.focus`, { preserveFocus: true });
    if (first) await this.open(first.part);
  }

  getChildren(parent?: Row): Row[] {
    return parent ? [] : this.rows;
  }

  getTreeItem({ kind, label, description, part }: Row): vscode.TreeItem {
    return {
      // Keeps the selection across refreshes, but not from one preview to the next.
      id: `${this.previewsShown}-${kind === "failed" ? kind : part}`,
      label: plainText(label),
      description: plainText(description),
      tooltip: plainText(`${label}\n${description}`),
      iconPath: icons[kind],
      resourceUri: kind === "unchanged" ? dimmedUri : undefined,
      contextValue: kind,
      command: { command: openCommand, title: "Open Diff", arguments: [part] },
    };
  }

  private async open(part: Part): Promise<void> {
    const preview = this.shown?.preview;
    if (!preview) return;
    await this.tabs.showDiff(preview, part);
    const line = part === "whole" ? undefined : preview.state.outcome.steps[part]?.sourceLine;
    if (line !== undefined) this.marker.reveal(preview.source, line);
  }

  private async close(): Promise<void> {
    this.shown?.subscriptions.dispose();
    this.shown = undefined;
    this.update();
    await setContext("mlird.hasSteps", false);
  }

  private beginProgress(): void {
    if (this.endProgress) return;
    const ended = new Promise<void>((resolve) => {
      this.endProgress = resolve;
    });
    void vscode.window.withProgress({ location: { viewId } }, () => ended);
    void setContext("mlird.stepsRunning", true);
  }

  private update(): void {
    this.endProgress?.();
    this.endProgress = undefined;
    const preview = this.shown?.preview;
    const staleReason = preview?.state.staleReason;
    this.rows = preview ? rowsOf(preview.state.outcome) : [];
    this.view.description = preview && plainText(path.posix.basename(preview.source.uri.path));
    this.view.message = staleReason && plainText(`Out of date: ${staleReason}`);
    void setContext("mlird.stepsRunning", false);
    void setContext("mlird.hasReproducer", Boolean(preview?.state.outcome.failure?.reproducer));
    this.changed.fire();
  }
}
