import * as vscode from "vscode";

/** As in the server's `syntax/Firrtl.h`. */
const startOfFirrtl = /^\s*(?:;|FIRRTL version|circuit )/;

/** Flang's MLIR and Chisel's FIRRTL both use `.fir`. The latter goes to its own extension, if there is one. */
export function leaveFirrtlAlone(): vscode.Disposable {
  async function giveAway(document: vscode.TextDocument): Promise<void> {
    const isFir = document.languageId === "mlir" && document.uri.path.endsWith(".fir");
    if (!isFir || !startOfFirrtl.test(document.getText(new vscode.Range(0, 0, 100, 0)))) return;
    const languages = await vscode.languages.getLanguages();
    await vscode.languages.setTextDocumentLanguage(document, languages.includes("firrtl") ? "firrtl" : "plaintext");
  }
  for (const document of vscode.workspace.textDocuments) void giveAway(document);
  return vscode.workspace.onDidOpenTextDocument(giveAway);
}
