import * as vscode from "vscode";
import type { Location } from "vscode-languageclient/node";
import { plainText } from "../plainText";
import { editorRange } from "../server/params";
import type { Row } from "./rows";

export function shownPath({ uri }: Location): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(uri));
}

export async function openLocation({ uri, range }: Location, viewColumn?: vscode.ViewColumn): Promise<void> {
  const { start } = editorRange(range);
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), {
    selection: new vscode.Range(start, start),
    viewColumn,
  });
}

export async function pickLocation(title: string, rows: Row[]): Promise<Location | undefined> {
  const choice = await vscode.window.showQuickPick(rows, {
    title: plainText(title),
    placeHolder: "Pick one to open it",
    matchOnDescription: true,
    matchOnDetail: true,
  });
  return choice?.location;
}
