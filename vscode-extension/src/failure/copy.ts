import * as vscode from "vscode";
import { plainText } from "../plainText";

/** `trial` is the server's sentence on what the real tool did with the text. */
export async function copy(
  what: "command" | "reproducer" | "RUN line",
  text: string | undefined,
  trial?: string,
): Promise<void> {
  if (!text) return;
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage(plainText(`Copied the ${what}. ${trial ?? ""}`), 15000);
}
