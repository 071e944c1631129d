import * as vscode from "vscode";
import { setContext } from "../context";
import { plainText } from "../plainText";
import type { LivePreview } from "../preview/livePreview";
import type { PreviewTabs } from "../preview/previewTabs";
import { shownLineOf } from "../preview/render";
import type { SourceMarker } from "../preview/sourceMarker";
import { type Entry, entriesOf } from "./entries";
import type { OpHistory } from "./protocol";

const viewId = "mlird.history";
const openCommand = "mlird.history.open";

const icons: Record<Entry["kind"], string> = {
  moved: "move",
  start: "circle-outline",
  made: "add",
  changed: "edit",
  replaced: "arrow-right",
  removed: "remove",
  end: "dash",
};

/** The view that lists the passes that made, changed and replaced one op. */
export class HistoryView implements vscode.TreeDataProvider<Entry>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly view: vscode.TreeView<Entry>;
  private readonly subscriptions: vscode.Disposable;
  private shown: { preview: LivePreview; entries: Entry[]; subscriptions: vscode.Disposable } | undefined;

  readonly onDidChangeTreeData = this.changed.event;

  constructor(
    private readonly tabs: PreviewTabs,
    private readonly marker: SourceMarker,
  ) {
    this.view = vscode.window.createTreeView(viewId, { treeDataProvider: this });
    this.subscriptions = vscode.Disposable.from(
      this.view,
      vscode.commands.registerCommand(openCommand, (target: Entry["target"]) => this.open(target)),
      vscode.commands.registerCommand("mlird.history.close", () => this.close()),
    );
  }

  dispose(): void {
    this.shown?.subscriptions.dispose();
    this.subscriptions.dispose();
  }

  async show(preview: LivePreview, history: OpHistory): Promise<void> {
    const { outcome, title } = preview.state;
    const subscriptions = vscode.Disposable.from(
      this.tabs.hold(preview),
      // The lines of the entries are those of this outcome.
      preview.onDidChange(() => preview.state.outcome !== outcome && this.close()),
    );
    this.shown?.subscriptions.dispose();
    this.shown = { preview, entries: entriesOf(history, outcome, title), subscriptions };
    this.view.description = plainText(history.op);
    this.changed.fire();
    await setContext("mlird.hasHistory", true);
    await vscode.commands.executeCommand(`${viewId}.focus`, { preserveFocus: true });
  }

  async close(): Promise<void> {
    this.shown?.subscriptions.dispose();
    this.shown = undefined;
    this.changed.fire();
    await setContext("mlird.hasHistory", false);
  }

  getChildren(parent?: Entry): Entry[] {
    return parent ? [] : (this.shown?.entries ?? []);
  }

  getTreeItem({ kind, label, description, target }: Entry): vscode.TreeItem {
    return {
      label: plainText(label),
      description: plainText(description),
      tooltip: plainText(`${label}\n${description}`.trim()),
      iconPath: new vscode.ThemeIcon(icons[kind]),
      command: target && { command: openCommand, title: "Open Diff", arguments: [target] },
    };
  }

  private async open(target: Entry["target"]): Promise<void> {
    const preview = this.shown?.preview;
    if (!preview || !target) return;
    const line = shownLineOf(preview.state, target.part, target.line);
    this.marker.select(await this.tabs.showDiff(preview, target.part, { side: target.side, line }), line);
  }
}
