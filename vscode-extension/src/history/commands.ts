import * as vscode from "vscode";
import type { LivePreview } from "../preview/livePreview";
import { isListing } from "../preview/outcome";
import type { Pane, PreviewTabs } from "../preview/previewTabs";
import { dumpQuery } from "../preview/queries";
import { printedLineOf } from "../preview/render";
import type { SourceMarker } from "../preview/sourceMarker";
import { startPreview } from "../preview/start";
import { attempt } from "../progress";
import { positionParams } from "../server/params";
import type { Server } from "../server/server";
import type { StepTree } from "../steps/stepTree";
import { stepLineOf, versionsOf } from "./entries";
import { type OpHistoryParams, opHistoryRequest } from "./protocol";
import { HistoryView } from "./view";

/** Registers the command that lists the history of the op at the cursor, in a diff or in a log. */
export function registerOpHistory(
  server: Server,
  tabs: PreviewTabs,
  marker: SourceMarker,
  tree: StepTree,
): vscode.Disposable {
  const view = new HistoryView(tabs, marker);

  async function ask(preview: LivePreview, params: OpHistoryParams): Promise<void> {
    const history = await attempt("Following the op", "Cannot follow the op", (token) =>
      server.request(opHistoryRequest, params, token),
    );
    if (history) await view.show(preview, history);
    else if (history === null) askForOp();
  }

  async function inDiff({ preview, part, side }: Pane, shownLine: number): Promise<void> {
    const { state, source } = preview;
    const line = printedLineOf(state, part, shownLine);
    if (line < 0 || isListing(part) || side === "previousBuild") return askForOp();
    const texts = versionsOf(state.outcome) ?? (await source.params());
    await ask(preview, { ...texts, ...stepLineOf(state.outcome, part, side, line) });
  }

  /** The entries open the log's steps, so these are listed first. */
  async function inLog({ document, selection }: vscode.TextEditor): Promise<void> {
    const params = positionParams(document, selection.active);
    const listed = tree.preview;
    if (listed?.source.document === document && !listed.state.outcome.whole) {
      return ask(listed, { ...params, ...(await listed.source.params()) });
    }
    const started = await startPreview(server, dumpQuery(params));
    if (!started) return;
    await tree.list(started);
    await ask(started, { ...params, ...(await started.source.params()) });
  }

  return vscode.Disposable.from(
    view,
    tree.onDidReplacePreview(() => view.close()),
    vscode.commands.registerCommand("mlird.showOpHistory", () => {
      const selected = tabs.selectedLine();
      if (selected) return inDiff(selected, selected.line);
      const editor = vscode.window.activeTextEditor;
      return editor ? inLog(editor) : askForOp();
    }),
  );
}

function askForOp(): void {
  void vscode.window.showInformationMessage("Put the cursor on an op, in a step's diff or in a dump.");
}
