import * as vscode from "vscode";
import { errorMessage, plainText } from "../plainText";
import type { Attempt } from "../preview/outcome";
import type { Server } from "../server/server";
import { copy } from "./copy";
import { type Reduction, reduceRequest } from "./protocol";

interface Ending {
  best?: Reduction;
  cancelled?: boolean;
  error?: string;
}

/** Shrinks what failed or differs, and opens it as a lit test. */
export async function reduce(server: Server, attempt: Attempt, what: string): Promise<void> {
  const { best, cancelled, error } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: plainText(`Reducing ${what}`), cancellable: true },
    (progress, token) => run(server, attempt, progress, token),
  );
  if (error !== undefined) void vscode.window.showErrorMessage(plainText(`Cannot reduce: ${error}`));
  if (!best) {
    if (cancelled) void vscode.window.showInformationMessage("Reducing was cancelled before its first result.");
    return;
  }

  const test = await vscode.workspace.openTextDocument({ language: "mlir", content: best.test });
  await vscode.window.showTextDocument(test, vscode.ViewColumn.One);
  const message = cancelled || error !== undefined ? `Stopped early, at ${size(best)}.` : `Reduced to ${size(best)}.`;
  void vscode.window
    .showInformationMessage(plainText(`${message} ${best.trial}`), "Copy Command")
    .then((choice) => choice && copy("command", best.command, best.trial));
}

async function run(
  server: Server,
  { request, text }: Attempt,
  progress: vscode.Progress<{ message: string }>,
  token: vscode.CancellationToken,
): Promise<Ending> {
  let best: Reduction | undefined;
  try {
    // In a snapshot, the text that failed outlasts edits and its editor, and its URI tells two reductions apart.
    return await server.withSnapshot(vscode.Uri.parse(request.textDocument.uri), text, async (uri) => {
      const subscription = server.onDidReduce((better) => {
        if (better.textDocument.uri !== uri) return;
        best = better;
        progress.report({ message: `down to ${size(better)}` });
      });
      try {
        return { best: await server.request(reduceRequest, { ...request, textDocument: { uri } }, token) };
      } finally {
        subscription.dispose();
      }
    });
  } catch (error) {
    return token.isCancellationRequested ? { best, cancelled: true } : { best, error: errorMessage(error) };
  }
}

function size({ lines, originalLines }: Reduction): string {
  return `${lines} of ${originalLines} lines`;
}
