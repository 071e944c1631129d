import * as vscode from "vscode";

const extensionId = "llvm-vs-code-extensions.vscode-mlir";
const noticedKey = "noticedLlvmExtension";

/** By language: the setting that names that extension's server, and the program that it looks for without one. */
const servers = new Map([
  ["mlir", { setting: "server_path", program: "mlir-lsp-server" }],
  ["tablegen", { setting: "tablegen_server_path", program: "tblgen-lsp-server" }],
  ["pdll", { setting: "pdll_server_path", program: "mlir-pdll-lsp-server" }],
]);

/** Says, once for each workspace and language, that LLVM's extension runs a second server on a file. */
export function noticeLlvmExtension({ workspaceState, globalState }: vscode.ExtensionContext): vscode.Disposable {
  const searches = new Map<string, Thenable<vscode.Uri[]>>();

  /** That extension takes its server from a setting, or else searches the workspace. It does not look on PATH. */
  async function servesToo({ uri, languageId }: vscode.TextDocument): Promise<boolean> {
    const server = servers.get(languageId);
    if (!server || uri.scheme !== "file" || !vscode.extensions.getExtension(extensionId)) return false;
    if (vscode.workspace.getConfiguration("mlir", uri).get(server.setting)) return true;
    const search = searches.get(languageId) ?? vscode.workspace.findFiles(`**/${server.program}`, null, 1);
    searches.set(languageId, search);
    return (await search).length > 0;
  }

  async function check(document: vscode.TextDocument): Promise<void> {
    const languageKey = `${noticedKey}.${document.languageId}`;
    const noticed = () => workspaceState.get(languageKey) || globalState.get(noticedKey);
    // Another file's check may give the notice while this one waits.
    if (noticed() || !(await servesToo(document)) || noticed()) return;
    void workspaceState.update(languageKey, true);
    const choice = await vscode.window.showInformationMessage(
      "LLVM's MLIR extension also runs a server on this file, so errors and hovers may appear twice. " +
        "Disable it for this workspace: mlird serves MLIR, TableGen and PDLL.",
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
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("mlir") && checkAll()),
  );
}
