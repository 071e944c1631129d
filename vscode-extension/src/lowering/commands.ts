import * as vscode from "vscode";
import { copy } from "../failure/copy";
import { activePlace } from "../preview/place";
import type { PreviewTabs } from "../preview/previewTabs";
import type { Server } from "../server/server";
import type { StepTree } from "../steps/stepTree";
import { previewSteps } from "./previewSteps";

/** Registers the command that lowers to LLVM, and those that copy the pipeline that it found. */
export function registerLowering(server: Server, tabs: PreviewTabs, tree: StepTree): vscode.Disposable {
  const { registerCommand } = vscode.commands;
  return vscode.Disposable.from(
    registerCommand("mlird.lower", async () => {
      const place = await activePlace(tabs);
      if (place) await previewSteps(server, place, { transform: "lower" }, (what) => `lower ${what} to LLVM`);
      else void vscode.window.showInformationMessage("Open an MLIR file to lower it.");
    }),
    registerCommand("mlird.steps.copyCommand", () => {
      const outcome = tree.preview?.state.outcome;
      return copy("command", outcome?.command, outcome?.trial);
    }),
    registerCommand("mlird.steps.copyRunLine", async () => {
      const outcome = tree.preview?.state.outcome;
      if (outcome?.runLine) await copy("RUN line", outcome.runLine, outcome.trial);
      else
        void vscode.window.showInformationMessage(
          "A RUN line lowers the whole file, and no pipeline was found that does.",
        );
    }),
  );
}
