import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { functionAt, functionsIn } from "../functions";
import { errorMessage } from "../plainText";
import { type PreviewCommandArgument, type PreviewParams, previewCommand } from "../preview/protocol";
import { reportRefusal } from "../preview/start";
import type { Server } from "../server/server";

/** Opens the steps of a transformation of the function at `place`, or else of the file. */
export async function previewSteps(
  server: Server,
  place: TextDocumentPositionParams,
  transformation: Pick<PreviewParams, "transform" | "pipeline">,
  describe: (what: string) => string,
): Promise<void> {
  try {
    const symbol = functionAt(await functionsIn(server, place), place.position);
    // The name outlasts the edits of the body.
    const start = symbol?.selectionRange.start;
    const argument: PreviewCommandArgument = {
      ...transformation,
      textDocument: place.textDocument,
      range: start && { start, end: start },
      steps: true,
      title: `Preview: ${describe(symbol ? `@${symbol.name}` : "the file")}`,
    };
    await vscode.commands.executeCommand(previewCommand, argument);
  } catch (error) {
    reportRefusal(errorMessage(error));
  }
}
