import * as vscode from "vscode";

const extensionId = "llvm-vs-code-extensions.vscode-mlir";
const noticedKey = "noticedLlvmExtension";

/** Says, once for each workspace, that LLVM's extension runs a second server on a file. */
export function noticeLlvmExtension({ workspaceState, globalState }: vscode.ExtensionContext): vscode.Disposable {
  const noticed = () => workspaceState.get(noticedKey) || globalState.get(noticedKey);
  let serverInWorkspace: Thenable<vscode.Uri[]> | undefined;

  /** That extension takes its server from a setting, or else searches the workspace. It does not look on PATH. */
  async function servesToo({ uri, languageId }: vscode.TextDocument): Promise<boolean> {
    if (languageId !== "mlir" || uri.scheme !== "file" || !vscode.extensions.getExtension(extensionId)) return false;
    if (vscode.workspace.getConfiguration("mlir", uri).get("server_path")) return true;
    serverInWorkspace ??= vscode.workspace.findFiles("**/mlir-lsp-server", null, 1);
    return (await serverInWorkspace).length > 0;
  }

  async function check(document: vscode.TextDocument): Promise<void> {
    // Another file's check may give the notice while this one waits.
    if (noticed() || !(await servesToo(document)) || noticed()) return;
    void workspaceState.update(noticedKey, true);
    const choice = await vscode.window.showInformationMessage(
      "LLVM's MLIR extension also runs a server on this file, so errors and hovers may appear twice. " +
        "Disable it for this workspace, unless you need it for TableGen or PDLL.",
      "Show Extension",
      "Don't Show Again",
    );
    if (choice === "Show Extension") await vscode.commands.executeCommand("extension.open", extensionId);
    else if (choice) await globalState.update(noticedKey, true);
  }

  const checkAll = () => Promise.all(vscode.workspace.textDocuments.map(check));
  void checkAll();
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(check),
    vscode.extensions.onDidChange(checkAll),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("mlir.server_path") && checkAll()),
  );
}
