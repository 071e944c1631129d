import * as vscode from "vscode";
import { setContext } from "../context";
import { isServedMlir } from "../server/servedDocuments";
import { textSearch } from "../textSearch";
import { showDumpCommand } from "./protocol";

const logs: vscode.DocumentSelector = { pattern: "**/*.{log,txt}" };

const mentionsDump = textSearch(/IR Dump (?:Before|After) /);
const mentionsFailure = textSearch(/\.mlir:\d+:\d+: error: /);

const readAsMlirCommand = "mlird.readAsMlir";

/** Puts a lens on logs that the server does not have, and shows the commands for dumps on any file that is one. */
export function offerDumps(): vscode.Disposable {
  let offered = false;
  function update(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (offered === (document !== undefined && isDump(document))) return;
    offered = !offered;
    void setContext("mlird.isDump", offered);
  }
  update();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeTextDocument(update),
    vscode.workspace.onDidOpenTextDocument(update),
    vscode.commands.registerCommand(readAsMlirCommand, (document: vscode.TextDocument) =>
      vscode.languages.setTextDocumentLanguage(document, "mlir"),
    ),
    vscode.languages.registerCodeLensProvider(logs, { provideCodeLenses }),
  );
}

function provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
  if (isServedMlir(document) || !(isDump(document) || mentionsFailure(document))) return [];
  const command = isDump(document)
    ? { title: "Show steps", command: showDumpCommand, arguments: [document.uri] }
    : { title: "Read as MLIR", command: readAsMlirCommand, arguments: [document] };
  return [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)];
}

function isDump(document: vscode.TextDocument): boolean {
  return (isServedMlir(document) || vscode.languages.match(logs, document) > 0) && mentionsDump(document);
}
