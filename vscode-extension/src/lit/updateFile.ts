import * as vscode from "vscode";
import { errorMessage } from "../plainText";
import type { Server } from "../server/server";
import { updateChecksRequest } from "./protocol";
import { type FileOutcome, lineAfter } from "./updateOutcome";

const changedMeanwhile = "it changed while its test ran.";

/** Updates a file's failing CHECK lines, as an edit that is not saved and can be undone. Gives nothing if cancelled. */
export async function updateFile(
  server: Server,
  file: vscode.Uri,
  token: vscode.CancellationToken,
): Promise<FileOutcome | undefined> {
  const uri = file.toString();
  try {
    await server.started();
    const before = await textOf(file);
    const { edit, updated, left } = await server.request(updateChecksRequest, { textDocument: { uri } }, token);
    const change = edit && (await server.editorEdit(edit));
    if (change) {
      const document = await vscode.workspace.openTextDocument(file);
      if (token.isCancellationRequested) return undefined;
      // From here on, VS Code itself refuses the edit if the document changes.
      if (!isSameText(document.getText(), before)) throw new Error(changedMeanwhile);
      if (!(await vscode.workspace.applyEdit(change))) throw new Error("VS Code refused the edit.");
    }
    const edits = change?.get(file) ?? [];
    return {
      updated,
      remarks: left.map(({ range, message }) => ({ uri, line: lineAfter(edits, range.start.line), message })),
    };
  } catch (error) {
    return token.isCancellationRequested ? undefined : { updated: 0, remarks: [{ uri, message: errorMessage(error) }] };
  }
}

/** Opens no document, since the server would analyse each file of a folder. */
async function textOf(file: vscode.Uri): Promise<string> {
  const open = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === file.toString());
  return open?.getText() ?? new TextDecoder().decode(await vscode.workspace.fs.readFile(file));
}

/** VS Code gives all the lines of a file one ending. */
function isSameText(one: string, other: string): boolean {
  return one.replaceAll("\r\n", "\n") === other.replaceAll("\r\n", "\n");
}
