import * as path from "node:path";
import * as vscode from "vscode";
import { errorMessage, plainText } from "../plainText";
import type { Server } from "../server/server";
import { BytecodeFileSystem } from "./fileSystem";
import { followRenames } from "./rename";
import { SaveAsConverter } from "./saveAs";
import { asText, bytecodeScheme } from "./uris";

/** Opens a `.mlirbc` file as text. Only a custom editor can claim a binary file, so one hands over to a text editor. */
export function registerBytecode(server: Server): vscode.Disposable {
  const savedAs = new SaveAsConverter(server);
  const files = new BytecodeFileSystem(server, savedAs);

  async function openAsText(file: vscode.Uri, panel: vscode.WebviewPanel): Promise<void> {
    const uri = asText(file);
    try {
      const document = await vscode.workspace.openTextDocument(uri).then(undefined, async (error) => {
        // VS Code buries the server's message in its own, so this gets the bare one.
        await files.readFile(uri);
        throw error;
      });
      await vscode.window.showTextDocument(document, { viewColumn: panel.viewColumn, preview: false });
    } catch (error) {
      const name = path.posix.basename(file.path);
      void vscode.window.showErrorMessage(plainText(`Cannot open ${name}: ${errorMessage(error)}`));
    } finally {
      panel.dispose();
    }
  }

  return vscode.Disposable.from(
    savedAs,
    followRenames(),
    vscode.workspace.registerFileSystemProvider(bytecodeScheme, files, { isCaseSensitive: true }),
    vscode.window.registerCustomEditorProvider("mlird.bytecode", {
      openCustomDocument: (uri) => ({ uri, dispose() {} }),
      // Not awaited: VS Code reports an error if the panel closes before this returns.
      resolveCustomEditor: (document, panel) => void openAsText(document.uri, panel),
    }),
  );
}
