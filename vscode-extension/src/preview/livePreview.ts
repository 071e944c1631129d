import * as vscode from "vscode";
import type { Position, Range } from "vscode-languageclient/node";
import { errorMessage } from "../plainText";
import type { Server } from "../server/server";
import type { Query } from "./queries";
import type { PreviewState } from "./render";
import { TrackedRange } from "./trackedRange";

/** One query about one document, asked again after each edit or change of its project until it is disposed. */
export class LivePreview implements vscode.Disposable {
  private readonly started = new vscode.EventEmitter<void>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  private readonly range: TrackedRange | undefined;
  private pendingRequest: vscode.CancellationTokenSource | undefined;

  readonly onDidStart = this.started.event;
  /** Fires on each result, failure and cancellation. */
  readonly onDidChange = this.changed.event;
  readonly state: PreviewState;

  constructor(
    private readonly server: Server,
    readonly source: vscode.TextDocument,
    private readonly query: Query,
  ) {
    this.state = { title: query.title, outcome: { steps: [], notes: [] } };
    if (query.range) {
      const offset = ({ line, character }: Position) => source.offsetAt(new vscode.Position(line, character));
      const span = { start: offset(query.range.start), end: offset(query.range.end) };
      this.range = new TrackedRange(span, source.getText());
    }
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument((event) => event.document === source && this.followEdit(event)),
      vscode.workspace.onDidCloseTextDocument((document) => document === source && this.endWithSource()),
      server.onDidSendEdit((document) => document === source && this.refresh()),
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

  cancel(): void {
    this.markStale("the run was cancelled");
  }

  async refresh(): Promise<void> {
    if (this.source.isClosed) return;
    this.pendingRequest?.cancel();
    this.pendingRequest = new vscode.CancellationTokenSource();
    const { token } = this.pendingRequest;
    this.started.fire();
    try {
      const outcome = await this.query.ask(this.server, this.currentRange(), token);
      if (token.isCancellationRequested) return;
      this.state.outcome = outcome;
      this.state.staleReason = undefined;
      this.changed.fire();
    } catch (error) {
      if (!token.isCancellationRequested) this.markStale(errorMessage(error));
    }
  }

  private followEdit(event: vscode.TextDocumentChangeEvent): void {
    for (const change of event.contentChanges) this.range?.follow(change);
  }

  private endWithSource(): void {
    this.markStale("the source was closed");
    this.dispose();
  }

  private currentRange(): Range | undefined {
    if (!this.range) return undefined;
    const span = this.range.current;
    if (!span) throw new Error("the previewed code was deleted");
    const position = (offset: number): Position => {
      const { line, character } = this.source.positionAt(offset);
      return { line, character };
    };
    return { start: position(span.start), end: position(span.end) };
  }

  private markStale(reason: string): void {
    this.pendingRequest?.cancel();
    this.state.staleReason = reason;
    this.changed.fire();
  }
}
