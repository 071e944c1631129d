import * as vscode from "vscode";
import { reduce } from "../failure/reduce";
import type { LivePreview } from "../preview/livePreview";
import type { PreviewTabs } from "../preview/previewTabs";
import { previewCommand } from "../preview/protocol";
import { rewritesOf } from "../preview/queries";
import type { Server } from "../server/server";
import type { Row } from "../steps/rows";
import type { StepTree } from "../steps/stepTree";
import { showProof } from "./dialog";
import { differs } from "./words";

export const showVerdictCommand = "mlird.showVerdict";

/** The preview that the status bar speaks of. */
export function judgedInSight(tabs: PreviewTabs): LivePreview | undefined {
  return tabs.inSight().find(({ pane }) => pane.preview.state.proof !== undefined)?.pane.preview;
}

/** Registers the commands on a preview's verdict. */
export function registerVerdictCommands(server: Server, tabs: PreviewTabs, tree: StepTree): vscode.Disposable {
  async function showVerdict(): Promise<void> {
    const { title = "", proof, outcome } = judgedInSight(tabs)?.state ?? {};
    const attempt = outcome?.provable;
    if (proof === undefined || !attempt) return;
    const buttons = [...(differs(proof) ? ["Reduce"] : []), ...(attempt.request.steps ? [] : ["Show Steps"])];
    const choice = await showProof(title, proof, ...buttons);
    if (choice === "Reduce") await reduce(server, attempt, "the difference");
    else if (choice) await vscode.commands.executeCommand(previewCommand, rewritesOf(attempt.request));
  }

  /** A button of the Steps view passes its row. */
  async function reduceDifference(row?: Row): Promise<void> {
    const { proof, outcome } = (row ? tree.preview : judgedInSight(tabs))?.state ?? {};
    if (differs(proof) && outcome?.provable) await reduce(server, outcome.provable, "the difference");
  }

  return vscode.Disposable.from(
    vscode.commands.registerCommand(showVerdictCommand, showVerdict),
    vscode.commands.registerCommand("mlird.reduceDifference", reduceDifference),
  );
}
