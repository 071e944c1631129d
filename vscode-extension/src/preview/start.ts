import * as vscode from "vscode";
import { plainText } from "../plainText";
import { withProgressIfSlow } from "../progress";
import type { Server } from "../server/server";
import { reportFailure } from "./failure";
import { LivePreview } from "./livePreview";
import type { Query } from "./queries";

/**
 * Waits for a query's first answer. Gives no preview if the user cancels, or has been told why there is none.
 * `mend` gets the reason for a refusal, and may give a query to try instead.
 */
export async function startPreview(
  server: Server,
  query: Query,
  mend?: (reason: string) => Promise<Query | undefined>,
): Promise<LivePreview | undefined> {
  const source = await vscode.workspace.openTextDocument(vscode.Uri.parse(query.textDocument.uri));
  const preview = new LivePreview(server, source, query);
  const answered = await waitForFirstAnswer(preview);
  const { staleReason, outcome } = preview.state;
  if (outcome.failure) void reportFailure(outcome.failure);
  if (answered && staleReason === undefined) return preview;

  preview.dispose();
  if (staleReason === undefined) return undefined;
  const mended = await mend?.(staleReason);
  if (mended) return startPreview(server, mended);
  void vscode.window.showErrorMessage(plainText(`Cannot preview: ${staleReason}`));
  return undefined;
}

/** Resolves to false if the user cancels. */
function waitForFirstAnswer(preview: LivePreview): Promise<boolean> {
  const answered = new Promise<boolean>((resolve) => preview.onDidChange(() => resolve(true)));
  return withProgressIfSlow(preview.state.title, (token) =>
    Promise.race([answered, new Promise<boolean>((resolve) => token.onCancellationRequested(() => resolve(false)))]),
  );
}
