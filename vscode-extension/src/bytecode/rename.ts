import * as path from "node:path";
import * as vscode from "vscode";
import { errorMessage, plainText } from "../plainText";
import { asText, bytecodeScheme, isBytecode } from "./uris";

/** VS Code moves the editors of a renamed file or folder by their URIs, and so misses those of bytecode's text. */
export function followRenames(): vscode.Disposable {
  return vscode.workspace.onDidRenameFiles(async ({ files }) => {
    for (const { oldUri, newUri } of files) {
      for (const uri of openBytecodeUnder(oldUri)) {
        const renamed = newUri.with({ path: newUri.path + uri.path.slice(oldUri.path.length) });
        await moveEditors(uri, renamed).catch((error) => {
          const message = `Cannot reopen ${path.posix.basename(renamed.path)}: ${errorMessage(error)}`;
          void vscode.window.showErrorMessage(plainText(message));
        });
      }
    }
  });
}

function textTabs(): { tab: vscode.Tab; uri: vscode.Uri }[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap((tab) => (tab.input instanceof vscode.TabInputText ? [{ tab, uri: tab.input.uri }] : []));
}

function tabsOf(wanted: vscode.Uri): vscode.Tab[] {
  return textTabs().flatMap(({ tab, uri }) => (uri.toString() === wanted.toString() ? [tab] : []));
}

/** By tab, since one that was restored with the window has no document until it is shown. */
function openBytecodeUnder(fileOrFolder: vscode.Uri): vscode.Uri[] {
  if (fileOrFolder.scheme !== "file") return [];
  const uris = textTabs()
    .map(({ uri }) => uri)
    .filter((uri) => uri.scheme === bytecodeScheme && `${uri.path}/`.startsWith(`${fileOrFolder.path}/`));
  return [...new Map(uris.map((uri) => [uri.path, uri])).values()];
}

async function moveEditors(from: vscode.Uri, file: vscode.Uri): Promise<void> {
  const tabs = tabsOf(from);
  const unsaved = tabs.some((tab) => tab.isDirty) ? await vscode.workspace.openTextDocument(from) : undefined;
  const successor = await openSuccessor(file, unsaved?.getText());
  const places = tabs.map(({ group }) => ({
    viewColumn: group.viewColumn,
    selection: vscode.window.visibleTextEditors.find(
      ({ document, viewColumn }) => document.uri.toString() === from.toString() && viewColumn === group.viewColumn,
    )?.selection,
  }));
  const activeTab = vscode.window.tabGroups.activeTabGroup.activeTab?.input;

  if (successor) {
    for (const place of places) {
      await vscode.window.showTextDocument(successor, { ...place, preview: false, preserveFocus: true });
    }
  }
  if (unsaved) {
    // Only this command closes an editor without asking to save it, which would bring the old file back.
    await vscode.window.showTextDocument(unsaved, { viewColumn: places[0]?.viewColumn });
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  }
  await vscode.window.tabGroups.close(tabsOf(from), true);
  if (activeTab instanceof vscode.TabInputText && tabsOf(activeTab.uri).length > 0) {
    const viewColumn = tabsOf(activeTab.uri)[0]?.group.viewColumn;
    await vscode.window.showTextDocument(activeTab.uri, { viewColumn, preserveFocus: true });
  }
}

/** Under a name that is not bytecode's, the file has no text, so unsaved text goes to an untitled document. */
async function openSuccessor(file: vscode.Uri, unsaved: string | undefined): Promise<vscode.TextDocument | undefined> {
  if (file.scheme !== "file" || !isBytecode(file)) {
    return unsaved === undefined
      ? undefined
      : vscode.workspace.openTextDocument({ language: "mlir", content: unsaved });
  }
  const document = await vscode.workspace.openTextDocument(asText(file));
  if (unsaved === undefined) return document;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), unsaved);
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error("its unsaved text is still under the old name");
  return document;
}
