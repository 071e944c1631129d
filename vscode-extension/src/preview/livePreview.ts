import * as vscode from "vscode";
import type { Position } from "vscode-languageclient/node";
import { errorMessage } from "../plainText";
import type { Server } from "../server/server";
import { type PreviewCommandArgument, type PreviewParams, previewRequest } from "./protocol";
import type { PreviewState } from "./render";
import { TrackedRange } from "./trackedRange";

/** One transformation of one document, computed again after each edit until it is disposed. */
export class LivePreview implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  private readonly range: TrackedRange | undefined;
  private pendingRequest: vscode.CancellationTokenSource | undefined;

  /** Fires on each result and each failure. */
  readonly onDidChange = this.changed.event;
  readonly state: PreviewState;

  constructor(
    private readonly server: Server,
    private readonly source: vscode.TextDocument,
    private readonly argument: PreviewCommandArgument,
  ) {
    this.state = { title: argument.title, result: { before: "", after: "", notes: [] } };
    if (argument.range) {
      const offset = ({ line, character }: Position) => source.offsetAt(new vscode.Position(line, character));
      const span = { start: offset(argument.range.start), end: offset(argument.range.end) };
      this.range = new TrackedRange(span, source.getText());
    }
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument((event) => event.document === source && this.followEdit(event)),
      vscode.workspace.onDidCloseTextDocument((document) => document === source && this.endWithSource()),
      server.onDidSendEdit((document) => document === source && this.refresh()),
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

  private followEdit(event: vscode.TextDocumentChangeEvent): void {
    for (const change of event.contentChanges) this.range?.follow(change);
  }

  private endWithSource(): void {
    this.markStale("the source was closed");
    this.dispose();
  }

  private async refresh(): Promise<void> {
    this.pendingRequest?.cancel();
    this.pendingRequest = new vscode.CancellationTokenSource();
    const { token } = this.pendingRequest;
    try {
      const result = await this.server.request(previewRequest, this.currentParams(), token);
      if (token.isCancellationRequested) return;
      this.state.result = result;
      this.state.staleReason = undefined;
      this.changed.fire();
    } catch (error) {
      if (!token.isCancellationRequested) this.markStale(errorMessage(error));
    }
  }

  private currentParams(): PreviewParams {
    const { textDocument, transform } = this.argument;
    if (!this.range) return { textDocument, transform };
    const span = this.range.current;
    if (!span) throw new Error("the previewed code was deleted");
    const position = (offset: number): Position => {
      const { line, character } = this.source.positionAt(offset);
      return { line, character };
    };
    return { textDocument, transform, range: { start: position(span.start), end: position(span.end) } };
  }

  private markStale(reason: string): void {
    this.pendingRequest?.cancel();
    this.state.staleReason = reason;
    this.changed.fire();
  }
}
