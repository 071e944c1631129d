import * as vscode from "vscode";

/** Registers the walkthrough's button. The example opens as a new file, so that it can be edited. */
export function registerExample(extensionUri: vscode.Uri): vscode.Disposable {
  return vscode.commands.registerCommand("mlird.openExample", async () => {
    const bytes = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extensionUri, "walkthrough", "example.mlir"));
    const content = new TextDecoder().decode(bytes);
    const document = await vscode.workspace.openTextDocument({ language: "mlir", content });
    await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
  });
}
