import * as vscode from "vscode";
import { errorMessage } from "../plainText";
import type { Server } from "../server/server";
import { type ArgumentMemory, typesOf } from "./argumentMemory";
import { endRunNotification, type RunResult, runRequest, type Signature } from "./protocol";
import { ShownRun } from "./shownRun";
import { signatureAt } from "./signature";
import type { Target } from "./target";

/** So that a word is typed before it is run. */
const pauseMilliseconds = 150;

export interface Call {
  target: Target;
  /** The one that `values` were chosen for. */
  signature: Signature;
  values: string[];
}

/** The window's one run, which is repeated after each edit until it is stopped or its file is closed. */
export class PinnedRun implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  private call: Call | undefined;
  private pendingRequest: vscode.CancellationTokenSource | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** Fires when `shown` is replaced, moves or goes out of date. */
  readonly onDidChange = this.changed.event;
  shown: ShownRun | undefined;

  constructor(
    private readonly server: Server,
    private readonly memory: ArgumentMemory,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument((event) => this.isOf(event.document) && this.followEdit(event)),
      vscode.workspace.onDidCloseTextDocument((closed) => this.isOf(closed) && this.stop()),
      // A document may stay open long after its last tab.
      vscode.window.tabGroups.onDidChangeTabs(
        ({ closed }) => closed.some((tab) => this.isIn(tab)) && this.stopIfHidden(),
      ),
      server.onDidSendEdit((edited) => this.isOf(edited) && this.schedule()),
      server.onDidChangeProject(() => this.schedule()),
      server.onDidChangeStatus((status) =>
        status === "ready" ? this.schedule() : this.markStale(`mlird is ${status}`),
      ),
    );
  }

  dispose(): void {
    this.cancel();
    this.subscriptions.dispose();
  }

  /** Takes the place of the last run. Rejects if this one is refused, and gives nothing if an edit overtakes it. */
  async start(call: Call, token: vscode.CancellationToken): Promise<RunResult | undefined> {
    this.stop();
    this.call = call;
    const subscription = token.onCancellationRequested(() => this.call === call && this.stop());
    try {
      return await this.run(call);
    } catch (error) {
      this.stop();
      throw error;
    } finally {
      subscription.dispose();
    }
  }

  stop(): void {
    this.cancel();
    const uri = this.call?.target.document.uri.toString();
    if (uri) this.server.notify(endRunNotification, { textDocument: { uri } });
    this.call = undefined;
    this.shown = undefined;
    this.changed.fire();
  }

  private async run(call: Call): Promise<RunResult | undefined> {
    this.pendingRequest = new vscode.CancellationTokenSource();
    const { token } = this.pendingRequest;
    const { document } = call.target;
    try {
      const place = await call.target.locate(this.server, token);
      const signature = await signatureAt(this.server, place, token);
      const fits = typesOf(signature) === typesOf(call.signature);
      const values = fits ? call.values : this.memory.get(document.uri, signature);
      const result = await this.server.request(runRequest, { ...place, arguments: values }, token);
      if (token.isCancellationRequested) return undefined;
      this.shown = new ShownRun(document, result);
      this.changed.fire();
      return result;
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    }
  }

  private schedule(): void {
    const { call } = this;
    if (!call) return;
    this.cancel();
    this.timer = setTimeout(
      () => this.run(call).catch((error) => this.markStale(errorMessage(error))),
      pauseMilliseconds,
    );
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.pendingRequest?.cancel();
  }

  private followEdit({ contentChanges }: vscode.TextDocumentChangeEvent): void {
    // Saving also fires the event.
    if (contentChanges.length === 0) return;
    this.cancel();
    for (const change of contentChanges) {
      this.call?.target.follow(change);
      this.shown?.follow(change);
    }
    this.changed.fire();
  }

  private markStale(reason: string): void {
    // With no values, nothing would show that a run is pinned.
    if (this.shown) this.shown.staleReason = reason;
    else this.stop();
    this.cancel();
    this.changed.fire();
  }

  private stopIfHidden(): void {
    if (!vscode.window.tabGroups.all.some(({ tabs }) => tabs.some((tab) => this.isIn(tab)))) this.stop();
  }

  private isOf(document: vscode.TextDocument): boolean {
    return document === this.call?.target.document;
  }

  private isIn({ input }: vscode.Tab): boolean {
    return input instanceof vscode.TabInputText && input.uri.toString() === this.call?.target.document.uri.toString();
  }
}
