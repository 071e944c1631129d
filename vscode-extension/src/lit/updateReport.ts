import * as vscode from "vscode";
import { plainText } from "../plainText";
import { type FileOutcome, firstLine, type Remark, summaryOf } from "./updateOutcome";

/** Says how many CHECK lines were updated, and leads to what was left. */
export async function reportUpdate(outcomes: FileOutcome[], total: number): Promise<void> {
  const summary = plainText(summaryOf(outcomes, total));
  const remarks = outcomes.flatMap((outcome) => outcome.remarks);
  if (remarks.length === 0) return void vscode.window.showInformationMessage(summary);
  if (!(await vscode.window.showWarningMessage(summary, "Show"))) return;

  const remark = remarks.length === 1 ? remarks[0] : await pick(remarks);
  if (!remark) return;
  const selection = remark.line === undefined ? undefined : new vscode.Range(remark.line, 0, remark.line, 0);
  await vscode.window.showTextDocument(vscode.Uri.parse(remark.uri), { selection });
}

async function pick(remarks: Remark[]): Promise<Remark | undefined> {
  const items = remarks.map((remark) => {
    const file = vscode.workspace.asRelativePath(vscode.Uri.parse(remark.uri));
    const label = plainText(remark.line === undefined ? file : `${file}:${remark.line + 1}`);
    return { label, detail: plainText(firstLine(remark.message)), remark };
  });
  items.sort((a, b) => a.label.localeCompare(b.label, undefined, { numeric: true }));
  return (await vscode.window.showQuickPick(items, { title: "Not updated", matchOnDetail: true }))?.remark;
}
