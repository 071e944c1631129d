import * as vscode from "vscode";
import { plainText } from "../plainText";
import type { DocumentParams } from "../preview/protocol";
import { attempt } from "../progress";
import type { Server } from "../server/server";
import { openLocation, pickLocation, shownPath } from "./open";
import { findClassRequest } from "./protocol";
import { classRow } from "./rows";

/** Opens the class of a rewrite pattern in a document's project, or says that it has none. */
export async function openClass(
  server: Server,
  { textDocument }: DocumentParams,
  name: string,
  column?: vscode.ViewColumn,
): Promise<void> {
  const found = await attempt("Searching the workspace", `Cannot find ${name}`, (token) =>
    server.request(findClassRequest, { textDocument, name }, token),
  );
  if (!found) return;
  if (found.length === 0) {
    const message = `The class ${name} is not in the workspace. It may be one of MLIR's own patterns.`;
    void vscode.window.showInformationMessage(plainText(message));
    return;
  }
  const rows = found.map((location) => classRow(location, shownPath(location)));
  const location = found.length === 1 ? found[0] : await pickLocation(`Classes named ${name}`, rows);
  if (location) await openLocation(location, column);
}
