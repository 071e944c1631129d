import * as vscode from "vscode";
import { type DocumentSymbol, type Position, RequestType, SymbolKind } from "vscode-languageclient/node";
import { plainText } from "./plainText";
import type { DocumentParams } from "./preview/protocol";
import { editorRange } from "./server/params";
import type { Server } from "./server/server";

const outlineRequest = new RequestType<DocumentParams, DocumentSymbol[] | null, void>("textDocument/documentSymbol");

/** From the server's outline, in the order of the text. The names have no `@`. */
export async function functionsIn(
  server: Server,
  { textDocument }: DocumentParams,
  token?: vscode.CancellationToken,
): Promise<DocumentSymbol[]> {
  const flatten = (symbol: DocumentSymbol): DocumentSymbol[] => [symbol, ...(symbol.children ?? []).flatMap(flatten)];
  const outline = (await server.request(outlineRequest, { textDocument }, token)) ?? [];
  return outline.flatMap(flatten).filter(({ kind }) => kind === SymbolKind.Function);
}

/** The innermost. The indentation before a function counts as a part of it. */
export function functionAt(functions: DocumentSymbol[], position: Position | undefined): DocumentSymbol | undefined {
  if (!position) return undefined;
  const { line, character } = position;
  const onLine = functions.filter(({ range }) => range.start.line <= line && line <= range.end.line);
  const around = onLine.filter(({ range }) => editorRange(range).contains(new vscode.Position(line, character)));
  return around.at(-1) ?? onLine.at(-1);
}

/** Asks only if there is a choice. */
export async function pickFunction(functions: DocumentSymbol[]): Promise<DocumentSymbol | undefined> {
  if (functions.length === 0) void vscode.window.showInformationMessage("This file has no function to run.");
  if (functions.length < 2) return functions[0];
  return (await vscode.window.showQuickPick(functions.map(functionRow), { title: "Function to run" }))?.symbol;
}

export function functionRow(symbol: DocumentSymbol): vscode.QuickPickItem & { symbol: DocumentSymbol } {
  return { label: plainText(`@${symbol.name}`), description: `line ${symbol.range.start.line + 1}`, symbol };
}
