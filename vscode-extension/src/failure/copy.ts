import * as vscode from "vscode";

export async function copy(what: "command" | "reproducer" | "RUN line", text: string | undefined): Promise<void> {
  if (!text) return;
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage(`Copied the ${what}`, 5000);
}
