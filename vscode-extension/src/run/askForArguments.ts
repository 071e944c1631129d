import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { errorMessage, plainText } from "../plainText";
import type { Server } from "../server/server";
import { runRequest, type Signature } from "./protocol";

/** Resolves to no values to have them all generated, and to undefined if the user gives up. */
export async function askForArguments(
  server: Server,
  place: TextDocumentPositionParams,
  signature: Signature,
  earlier: string[] = [],
): Promise<string[] | undefined> {
  const parameters = signature.parameters.map(({ name, type }) => `${name}: ${type}`).join(", ");
  const generate = { label: "Generate them", description: "the same ones for each run" };
  const choice = await vscode.window.showQuickPick([generate, { label: "Enter them..." }], {
    title: plainText(`Arguments of ${signature.function}`),
    placeHolder: parameters,
  });
  if (!choice) return undefined;
  return choice === generate ? [] : enter(server, place, signature, earlier);
}

async function enter(
  server: Server,
  place: TextDocumentPositionParams,
  signature: Signature,
  earlier: string[],
): Promise<string[] | undefined> {
  const values: string[] = [];
  const problemWith = (typed: string) =>
    server.request(runRequest, { ...place, arguments: [...values, typed.trim()], onlyParameters: true }).then(
      () => undefined,
      (error) => plainText(errorMessage(error)),
    );
  for (const [index, { name, type, value }] of signature.parameters.entries()) {
    const typed = await vscode.window.showInputBox({
      title: plainText(`${name}: ${type} (${index + 1} of ${signature.parameters.length})`),
      prompt: "Write it as inside dense<...>, such as 7 or [3, 4]. An empty one is generated.",
      value: earlier[index] || value,
      ignoreFocusOut: true,
      validateInput: problemWith,
    });
    if (typed === undefined) return undefined;
    values.push(typed.trim());
  }
  return values;
}
