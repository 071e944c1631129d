import * as vscode from "vscode";
import type { Position, Range } from "vscode-languageclient/node";
import { errorMessage } from "../plainText";
import { proveRequest } from "../proof/protocol";
import type { Proof } from "../proof/words";
import type { Server } from "../server/server";
import { BuildHistory } from "./buildHistory";
import type { Part } from "./outcome";
import { dumpStepRequest, type PreviewParams } from "./protocol";
import type { Query } from "./queries";
import type { PreviewState } from "./render";
import type { Source } from "./source";
import { editBetween, TrackedRange } from "./trackedRange";

const checking = "Checking the result...";

/** One query about one source, asked again after each edit or change of its project until it is disposed. */
export class LivePreview implements vscode.Disposable {
  private readonly started = new vscode.EventEmitter<void>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  private readonly range: TrackedRange | undefined;
  private readonly fetches = new WeakMap<object, Promise<void>>();
  private readonly builds = new BuildHistory();
  private pendingRequest: vscode.CancellationTokenSource | undefined;

  readonly onDidStart = this.started.event;
  /** Fires on each result, verdict, failure and cancellation. */
  readonly onDidChange = this.changed.event;
  readonly state: PreviewState;

  /** Takes over `source`. */
  constructor(
    private readonly server: Server,
    readonly source: Source,
    private readonly query: Query,
  ) {
    this.state = { title: query.title, outcome: { steps: [], notes: [] } };
    const { document } = source;
    if (query.range && document) {
      const offset = ({ line, character }: Position) => document.offsetAt(new vscode.Position(line, character));
      const span = { start: offset(query.range.start), end: offset(query.range.end) };
      this.range = new TrackedRange(span, source.text);
    }
    this.subscriptions = vscode.Disposable.from(
      source,
      source.onDidReplaceText((before) => {
        this.range?.follow(editBetween(before, source.text));
        void this.refresh();
      }),
      vscode.workspace.onDidChangeTextDocument((event) => event.document === source.document && this.followEdit(event)),
      server.onDidSendEdit((edited) => edited === source.document && this.refresh()),
      server.onDidChangeProject(() => this.refresh()),
      server.onDidChangeStatus((status) =>
        status === "ready" ? this.refresh() : this.markStale(`mlird is ${status}`),
      ),
    );
    void this.refresh();
  }

  dispose(): void {
    this.pendingRequest?.cancel();
    this.subscriptions.dispose();
  }

  /** Where the previewed code starts, unless it is the whole file or was deleted. */
  get start(): vscode.Position | undefined {
    const span = this.range?.current;
    return span && this.source.document?.positionAt(span.start);
  }

  cancel(): void {
    this.markStale("the run was cancelled");
  }

  async rerun(): Promise<void> {
    await this.source.reload();
    await this.refresh();
  }

  /** Fills in the text of a dump's step, which is only sent on demand. Both sides share one request. */
  async fetchText(part: Part): Promise<void> {
    if (typeof part !== "number") return;
    const step = this.state.outcome.steps[part];
    if (!step || step.after.text !== undefined) return;
    const fetchStep = async () => {
      const texts = await this.server.request(dumpStepRequest, { ...(await this.source.params()), step: part });
      step.before.text = texts.before;
      step.after.text = texts.after;
    };
    const pending = this.fetches.get(step) ?? fetchStep().finally(() => this.fetches.delete(step));
    this.fetches.set(step, pending);
    await pending;
  }

  private async refresh(): Promise<void> {
    this.pendingRequest?.cancel();
    this.pendingRequest = new vscode.CancellationTokenSource();
    const { token } = this.pendingRequest;
    this.started.fire();
    try {
      const file = await this.source.params();
      const { text } = this.source;
      const outcome = await this.query.ask(this.server, { ...file, range: this.currentRange() }, token, text);
      if (token.isCancellationRequested) return;
      this.state.outcome = outcome;
      this.state.previousBuild = this.builds.record(outcome, text);
      this.state.staleReason = undefined;
      this.state.proof = outcome.provable && checking;
      this.changed.fire();
      if (outcome.provable) void this.prove(outcome.provable.request, token);
    } catch (error) {
      if (!token.isCancellationRequested) this.markStale(errorMessage(error));
    }
  }

  /** `token` is that of the outcome, so the verdict never joins a newer one. */
  private async prove(request: PreviewParams, token: vscode.CancellationToken): Promise<void> {
    const proof: Proof = await this.server.request(proveRequest, request, token).then(
      (verdicts) => verdicts ?? "Nothing to prove: no function changes.",
      (error) => `Unknown: ${errorMessage(error)}`,
    );
    if (token.isCancellationRequested) return;
    this.state.proof = proof;
    this.changed.fire();
  }

  private followEdit(event: vscode.TextDocumentChangeEvent): void {
    for (const change of event.contentChanges) this.range?.follow(change);
  }

  private currentRange(): Range | undefined {
    const { document } = this.source;
    if (!this.range || !document) return undefined;
    const span = this.range.current;
    if (!span) throw new Error("the previewed code was deleted");
    const position = (offset: number): Position => {
      const { line, character } = document.positionAt(offset);
      return { line, character };
    };
    return { start: position(span.start), end: position(span.end) };
  }

  private markStale(reason: string): void {
    this.pendingRequest?.cancel();
    this.state.staleReason = reason;
    if (this.state.proof === checking) this.state.proof = "Not checked.";
    this.changed.fire();
  }
}
