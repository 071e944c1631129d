import * as vscode from "vscode";
import { errorMessage, plainText } from "../plainText";
import { withProgressIfSlow } from "../progress";
import type { Server } from "../server/server";
import { LivePreview } from "./livePreview";
import type { Query } from "./queries";
import { Source } from "./source";

type Refused = (reason: string) => Promise<LivePreview | undefined> | undefined;

/**
 * Waits for a query's first answer. Gives no preview if the user cancels.
 * `refused` gets the reason why there is no answer, and tells the user or gives another preview.
 */
export async function startPreview(
  server: Server,
  query: Query,
  refused: Refused = reportRefusal,
): Promise<LivePreview | undefined> {
  let source: Source;
  try {
    source = await Source.open(server, vscode.Uri.parse(query.textDocument.uri));
  } catch (error) {
    return refused(errorMessage(error));
  }
  const preview = new LivePreview(server, source, query);
  const answered = await waitForFirstAnswer(preview);
  const { staleReason } = preview.state;
  if (answered && staleReason === undefined) return preview;

  preview.dispose();
  return staleReason === undefined ? undefined : refused(staleReason);
}

/** `mend` is offered for a pipeline that the user typed. */
export function reportRefusal(reason: string, mend?: () => unknown): undefined {
  const buttons = mend ? ["Edit Pipeline"] : [];
  void vscode.window
    .showErrorMessage(plainText(`Cannot preview: ${reason}`), ...buttons)
    .then((choice) => choice && mend?.());
  return undefined;
}

/** Resolves to false if the user cancels. */
function waitForFirstAnswer(preview: LivePreview): Promise<boolean> {
  const answered = new Promise<boolean>((resolve) => preview.onDidChange(() => resolve(true)));
  return withProgressIfSlow(preview.state.title, (token) =>
    Promise.race([answered, new Promise<boolean>((resolve) => token.onCancellationRequested(() => resolve(false)))]),
  );
}
