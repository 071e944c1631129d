import * as vscode from "vscode";
import { functionAt, functionsIn, pickFunction } from "../functions";
import { plainText } from "../plainText";
import type { LivePreview } from "../preview/livePreview";
import { attempt } from "../progress";
import type { Server } from "../server/server";
import type { StepTree } from "../steps/stepTree";
import type { ArgumentMemory } from "./argumentMemory";
import { type RunResult, runRequest } from "./protocol";
import { signatureAt } from "./signature";
import { verdictSummary } from "./words";

const failure = "Cannot check the passes";

/** Registers the command that runs a function after each of the listed steps, and marks them. */
export function registerCheckPasses(server: Server, tree: StepTree, memory: ArgumentMemory): vscode.Disposable {
  /** Gives nothing once `lapse` is cancelled. */
  async function runSteps(preview: LivePreview, lapse: vscode.CancellationTokenSource): Promise<RunResult | undefined> {
    const { source, state } = preview;
    const { token } = lapse;
    const ask = <T>(title: string, work: () => Promise<T>) =>
      attempt(title, failure, (button) => {
        button.onCancellationRequested(() => lapse.cancel());
        return work().catch((error) => (token.isCancellationRequested ? undefined : Promise.reject(error)));
      });

    const functions = await ask("Reading the file", async () => functionsIn(server, await source.params(), token));
    if (!functions) return undefined;
    const cursor = vscode.window.visibleTextEditors.find(({ document }) => document === source.document)?.selection
      .active;
    const symbol =
      functionAt(functions, preview.start) ?? functionAt(functions, cursor) ?? (await pickFunction(functions));
    if (!symbol) return undefined;

    const result = await ask(`Running @${symbol.name} after each pass`, async () => {
      const place = { ...(await source.params()), position: symbol.selectionRange.start };
      const signature = await signatureAt(server, place, token);
      const values = memory.get(source.uri, signature);
      return server.request(runRequest, { ...place, arguments: values, pipeline: state.outcome.pipeline }, token);
    });
    return token.isCancellationRequested ? undefined : result;
  }

  return vscode.commands.registerCommand("mlird.steps.check", async () => {
    const { preview } = tree;
    if (!preview?.state.outcome.pipeline || preview.state.staleReason !== undefined) {
      void vscode.window.showInformationMessage("Preview a pipeline first, on a text without errors.");
      return;
    }
    const lapse = new vscode.CancellationTokenSource();
    const subscriptions = vscode.Disposable.from(
      preview.onDidStart(() => lapse.cancel()),
      tree.onDidReplacePreview(() => lapse.cancel()),
    );
    const result = await runSteps(preview, lapse).finally(() => subscriptions.dispose());
    if (!result) return;
    const summary = verdictSummary(result);
    tree.mark({ steps: result.steps, summary });
    const culprit = result.steps.find(({ verdict }) => verdict === "differs");
    if (culprit)
      void vscode.window.showWarningMessage(plainText(summary), { modal: true, detail: plainText(culprit.detail) });
  });
}
