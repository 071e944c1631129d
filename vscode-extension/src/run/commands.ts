import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { functionAt, functionsIn, pickFunction } from "../functions";
import { plainText } from "../plainText";
import { activePlace } from "../preview/place";
import type { PreviewTabs } from "../preview/previewTabs";
import { attempt } from "../progress";
import type { Server } from "../server/server";
import type { ArgumentMemory } from "./argumentMemory";
import { askForArguments } from "./askForArguments";
import type { Call, PinnedRun } from "./pinnedRun";
import { type RunResult, runCommand } from "./protocol";
import { signatureAt } from "./signature";
import { Target } from "./target";
import { reportOf } from "./words";

const failure = "Cannot run";

/** Registers the commands that start and stop a run, and writes each result to an output channel. */
export function registerRun(
  server: Server,
  tabs: PreviewTabs,
  pinned: PinnedRun,
  memory: ArgumentMemory,
): vscode.Disposable {
  const channel = vscode.window.createOutputChannel("MLIR Run", "plaintext");
  let reported: RunResult | undefined;

  function report(): void {
    const result = pinned.shown?.result;
    if (result && result !== reported) channel.replace(reportOf(result));
    reported = result;
  }

  async function prepare(from: TextDocumentPositionParams, asksAgain: boolean): Promise<Call | undefined> {
    const functions = await attempt("Reading the file", failure, (token) => functionsIn(server, from, token));
    const symbol = functions && (functionAt(functions, from.position) ?? (await pickFunction(functions)));
    if (!symbol) return undefined;
    const place = { textDocument: from.textDocument, position: symbol.selectionRange.start };
    const signature = await attempt(`Reading @${symbol.name}`, failure, (token) => signatureAt(server, place, token));
    if (!signature) return undefined;

    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(from.textDocument.uri));
    const target = new Target(document, symbol);
    if (signature.parameters.length === 0) return { target, signature, values: [] };
    const earlier = memory.get(document.uri, signature);
    if (earlier && !asksAgain) return { target, signature, values: earlier };
    const values = await askForArguments(server, place, signature, earlier);
    if (!values) return undefined;
    await memory.set(document.uri, signature, values);
    return { target, signature, values };
  }

  async function run(place: TextDocumentPositionParams | undefined, asksAgain = false): Promise<void> {
    if (!place) {
      void vscode.window.showInformationMessage("Open an MLIR file to run one of its functions.");
      return;
    }
    const call = await prepare(place, asksAgain);
    if (!call) return;
    const name = call.signature.function;
    const result = await attempt(`Running ${name}`, failure, (token) => pinned.start(call, token));
    if (result?.output) channel.show(true);
    // Its line may be out of sight.
    if (result?.stop?.refused)
      void vscode.window.showWarningMessage(plainText(`${failure} ${name}: ${result.stop.message}`));
  }

  const { registerCommand } = vscode.commands;
  return vscode.Disposable.from(
    channel,
    pinned.onDidChange(report),
    server.overrideCommand(runCommand, run),
    registerCommand("mlird.runFunction", async () => run(await activePlace(tabs))),
    registerCommand("mlird.runWithArguments", async () => run(await activePlace(tabs), true)),
    registerCommand("mlird.stopRun", () => pinned.stop()),
  );
}
