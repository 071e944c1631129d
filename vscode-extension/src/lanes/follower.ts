import * as path from "node:path";
import * as vscode from "vscode";
import { activeMlirEditor } from "../cursor";
import { errorMessage } from "../plainText";
import { TrackedRange } from "../preview/trackedRange";
import type { PinnedRun } from "../run/pinnedRun";
import { editorRange, positionParams } from "../server/params";
import type { Server } from "../server/server";
import type { LaneValues, PanelState } from "./messages";
import { lanesRequest } from "./protocol";

/** Finds the op to draw: the one at the cursor, or else the last one, wherever edits have moved it. */
export class LaneFollower implements vscode.Disposable {
  private readonly subscription = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (document === this.last?.document) for (const change of contentChanges) this.last.range.follow(change);
  });
  private last: { document: vscode.TextDocument; range: TrackedRange } | undefined;

  readonly state: PanelState = {};

  constructor(
    private readonly server: Server,
    private readonly run: PinnedRun,
  ) {}

  dispose(): void {
    this.subscription.dispose();
  }

  /** Where the drawn op starts, unless it was deleted or its file was closed. */
  get lastOp(): { document: vscode.TextDocument; position: vscode.Position } | undefined {
    const span = this.last?.range.current;
    if (!this.last || !span || this.last.document.isClosed) return undefined;
    return { document: this.last.document, position: this.last.document.positionAt(span.start) };
  }

  async refresh(): Promise<void> {
    try {
      const editor = activeMlirEditor();
      if (editor && (await this.tryAt(editor.document, editor.selection.active))) return;
      const op = this.lastOp;
      if (op && (await this.tryAt(op.document, op.position))) return;
      if (!this.last) this.state.problem = undefined;
      else if (this.last.document.isClosed) this.state.problem = "its file was closed";
      else this.state.problem = "the op is gone, or has an error";
    } catch (error) {
      this.state.problem = errorMessage(error);
    }
  }

  /** Resolves to false if there is no lane op at the position. */
  private async tryAt(document: vscode.TextDocument, position: vscode.Position): Promise<boolean> {
    const { version } = document;
    const params = { ...positionParams(document, position), waveSize: this.state.chosenWaveSize };
    const result = await this.server.request(lanesRequest, params);
    // The range is of an older text, and the edit causes another refresh.
    if (document.version !== version) return true;
    if (!result) return false;

    const range = editorRange(result.range);
    const span = { start: document.offsetAt(range.start), end: document.offsetAt(range.end) };
    this.last = { document, range: new TrackedRange(span, document.getText()) };
    this.state.problem = undefined;
    this.state.drawing = {
      map: result,
      values: this.valuesIn(document, range, result.waveSize),
      code: document.getText(range),
      place: `${path.posix.basename(document.uri.path)}:${range.start.line + 1}`,
    };
    return true;
  }

  /** The run had the chip's wave size and the text of its time, so its values may not fit other wires. */
  private valuesIn(document: vscode.TextDocument, op: vscode.Range, waveSize: number): LaneValues | undefined {
    const { shown } = this.run;
    if (shown?.document !== document || !shown.isCurrent || this.state.chosenWaveSize) return undefined;
    const value = shown.result.values.find(
      ({ range: { start }, lanesBefore }) =>
        lanesBefore.length > 0 && op.start.line <= start.line && start.line <= op.end.line,
    );
    return value && { before: value.lanesBefore.slice(0, waveSize), after: value.lanes.slice(0, waveSize) };
  }
}
