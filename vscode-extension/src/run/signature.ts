import type * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import type { Server } from "../server/server";
import { runRequest, type Signature } from "./protocol";

/** Runs nothing. Rejects if the function has an error, since its parameters are then unknown. */
export async function signatureAt(
  server: Server,
  place: TextDocumentPositionParams,
  token: vscode.CancellationToken,
): Promise<Signature> {
  const result = await server.request(runRequest, { ...place, onlyParameters: true }, token);
  if (result.stop) throw new Error(`line ${result.stop.range.start.line + 1}: ${result.stop.message}`);
  return result;
}
