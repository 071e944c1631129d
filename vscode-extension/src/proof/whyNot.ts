import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { plainText } from "../plainText";
import { registerOpQuestion } from "../preview/place";
import type { PreviewTabs } from "../preview/previewTabs";
import { attempt } from "../progress";
import type { Server } from "../server/server";
import { openClass } from "../uses/openClass";
import { type WhyNot, whyNotCommand } from "./protocol";

/** Lists the patterns that were tried on an op, with their reasons, and opens the class of the one that is picked. */
export function registerWhyNot(server: Server, tabs: PreviewTabs): vscode.Disposable {
  async function ask(place: TextDocumentPositionParams): Promise<void> {
    const answer = await attempt("Trying the patterns on the op", "Cannot try the patterns", (token) =>
      server.execute<WhyNot>(whyNotCommand, place, token),
    );
    if (!answer) return;
    if (answer.tries.length === 0) return void vscode.window.showInformationMessage(plainText(answer.message));
    const rows = answer.tries.map(({ name, pattern, reason }) => ({
      label: plainText(name.replace(/^the pattern /, "")),
      detail: plainText(reason || "It gives no reason."),
      pattern,
    }));
    const choice = await vscode.window.showQuickPick(rows, {
      title: plainText(answer.message),
      placeHolder: "Pick a pattern to open its class",
      matchOnDetail: true,
    });
    if (choice?.pattern) await openClass(server, place, choice.pattern);
    else if (choice) void vscode.window.showInformationMessage(`No class is known for ${choice.label}.`);
  }

  return registerOpQuestion(server, tabs, { ofServer: whyNotCommand, ofPalette: "mlird.explainOp" }, ask);
}
