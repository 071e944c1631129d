import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { setContext } from "../context";
import { plainText } from "../plainText";
import type { LivePreview } from "../preview/livePreview";
import { isListing, type Part } from "../preview/outcome";
import type { PreviewTabs } from "../preview/previewTabs";
import type { SourceMarker } from "../preview/sourceMarker";
import { proofLines } from "../proof/words";
import type { StepVerdict } from "../run/protocol";
import { type Filter, filterSummary, noFilter, type Row, rowsOf } from "./rows";
import { dimUnchangedRows, openStepCommand, treeItemOf } from "./treeItem";

const viewId = "mlird.steps";

/** What running a function after each step showed. */
interface RunVerdicts {
  steps: StepVerdict[];
  summary: string;
}

/** A title may hold a whole pipeline, which the rows show anyway. */
function shortTitle(title: string): string {
  const longest = 50;
  return title.length > longest ? `${title.slice(0, longest)}…` : title;
}

/** The view that lists the steps of the latest pipeline or dump. */
export class StepTree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly replaced = new vscode.EventEmitter<void>();
  private readonly view: vscode.TreeView<Row>;
  private readonly subscriptions: vscode.Disposable;
  private shown: { preview: LivePreview; subscriptions: vscode.Disposable } | undefined;
  private generation = 0;
  private drawnGeneration = 0;
  private filter = noFilter;
  private rows: Row[] = [];
  private verdicts: RunVerdicts | undefined;
  private endProgress: (() => void) | undefined;

  readonly onDidChangeTreeData = this.changed.event;
  /** Fires when the view is closed, or lists another preview. */
  readonly onDidReplacePreview = this.replaced.event;

  constructor(
    private readonly tabs: PreviewTabs,
    private readonly marker: SourceMarker,
  ) {
    const { registerCommand } = vscode.commands;
    this.view = vscode.window.createTreeView(viewId, { treeDataProvider: this });
    this.subscriptions = vscode.Disposable.from(
      this.view,
      vscode.window.registerFileDecorationProvider(dimUnchangedRows),
      registerCommand(openStepCommand, (part: Part) => this.open(part)),
      registerCommand("mlird.steps.rerun", () => this.preview?.rerun()),
      registerCommand("mlird.steps.cancel", () => this.preview?.cancel()),
      registerCommand("mlird.steps.close", () => this.close()),
      registerCommand("mlird.steps.filter", () => this.askForFilter()),
      registerCommand("mlird.steps.hideUnchanged", () => this.setFilter({ onlyChanged: true })),
      registerCommand("mlird.steps.showUnchanged", () => this.setFilter({ onlyChanged: false })),
    );
  }

  dispose(): void {
    this.shown?.subscriptions.dispose();
    this.subscriptions.dispose();
  }

  get preview(): LivePreview | undefined {
    return this.shown?.preview;
  }

  /** Lists a preview's steps, and opens the first diff worth seeing. */
  async show(preview: LivePreview): Promise<void> {
    await this.list(preview);
    const first = ["failed", "whole", "changed"].flatMap((kind) => this.rows.find((row) => row.kind === kind) ?? []);
    await this.open(first[0]?.part ?? 0);
  }

  /** Lists a preview's steps in place of the last one's. */
  async list(preview: LivePreview): Promise<void> {
    this.replace({
      preview,
      subscriptions: vscode.Disposable.from(
        this.tabs.hold(preview),
        preview.onDidStart(() => this.beginProgress()),
        preview.onDidStart(() => this.verdicts && this.mark(undefined)),
        preview.onDidChange(() => this.endRun()),
      ),
    });
    await setContext("mlird.hasSteps", true);
    // Not TreeView.reveal, which fails while a view that has just appeared loads its rows.
    await vscode.commands.executeCommand(`${viewId}.focus`, { preserveFocus: true });
  }

  /** The marks last until the steps run again. */
  mark(verdicts: RunVerdicts | undefined): void {
    this.verdicts = verdicts;
    this.update();
  }

  getChildren(parent?: Row): Row[] {
    return parent?.children ?? this.rows;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return treeItemOf(row, this.generation);
  }

  private async open(part: Part): Promise<void> {
    const { preview } = this;
    if (!preview) return;
    if (isListing(part)) return this.tabs.showListing(preview, part);
    await this.tabs.showDiff(preview, part);
    const line = part === "whole" ? undefined : preview.state.outcome.steps[part]?.sourceLine;
    if (line !== undefined) this.marker.reveal(preview.source.uri, line);
  }

  private async close(): Promise<void> {
    this.replace(undefined);
    await setContext("mlird.hasSteps", false);
  }

  private replace(shown: typeof this.shown): void {
    this.shown?.subscriptions.dispose();
    this.shown = shown;
    this.filter = noFilter;
    this.verdicts = undefined;
    this.generation++;
    this.endRun();
    this.replaced.fire();
  }

  /** The list follows the typing, and Escape takes it back. */
  private async askForFilter(): Promise<void> {
    const before = this.filter.text;
    const text = await vscode.window.showInputBox({
      title: "Filter steps",
      prompt: "By an op that was added or removed, a function or a pass. Leave it empty for all steps.",
      value: before,
      validateInput: (typed) => void this.setFilter({ text: typed.trim() }),
    });
    this.setFilter({ text: text?.trim() ?? before });
  }

  private setFilter(change: Partial<Filter>): void {
    const filter = { ...this.filter, ...change };
    if (filter.text !== this.filter.text) this.generation++;
    this.filter = filter;
    this.update();
  }

  private beginProgress(): void {
    if (this.endProgress) return;
    const ended = new Promise<void>((resolve) => {
      this.endProgress = resolve;
    });
    void vscode.window.withProgress({ location: { viewId } }, () => ended);
    void setContext("mlird.stepsRunning", true);
  }

  private endRun(): void {
    this.endProgress?.();
    this.endProgress = undefined;
    void setContext("mlird.stepsRunning", false);
    this.update();
  }

  private update(): void {
    const { preview, filter } = this;
    const { outcome, staleReason, proof } = preview?.state ?? {};
    const rows = outcome ? rowsOf(outcome, filter, this.verdicts?.steps, proof) : [];
    const messages = [
      // A view that is alone in its side bar shows no description.
      preview && `${shortTitle(preview.state.title)} (${preview.source.name}).`,
      staleReason && `Out of date: ${staleReason}`,
      // The view shows no line breaks.
      proof && proofLines(proof).join(";").replace(/; */g, "; "),
      this.verdicts?.summary,
      outcome && filterSummary(outcome, rows, filter),
    ];
    this.view.message = plainText(messages.filter(Boolean).join("\n"));
    void setContext("mlird.onlyChangedSteps", filter.onlyChanged);
    void setContext("mlird.hasPipeline", Boolean(outcome?.pipeline));
    void setContext("mlird.hasLowering", Boolean(outcome?.command));
    void setContext("mlird.canReduce", Boolean(outcome?.failure?.isReducible));
    void setContext("mlird.hasFailureCommand", Boolean(outcome?.failure?.command));
    void setContext("mlird.hasReproducer", Boolean(outcome?.failure?.reproducer));
    // A click is lost while the rows are replaced, and most verdicts change none of them.
    if (this.drawnGeneration === this.generation && isDeepStrictEqual(rows, this.rows)) return;
    this.drawnGeneration = this.generation;
    this.rows = rows;
    this.changed.fire();
  }
}
