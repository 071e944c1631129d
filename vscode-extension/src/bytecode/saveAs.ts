import * as path from "node:path";
import * as vscode from "vscode";
import { errorMessage, plainText } from "../plainText";
import type { Server } from "../server/server";
import { bytecodeOfText } from "./convert";
import { replaceFile } from "./replaceFile";
import { bytecodeScheme, isBytecode } from "./uris";

interface Conversion {
  text: Uint8Array;
  bytecode: Uint8Array;
}

/** "Save As..." on an ordinary document writes its text under any name. This converts it if the name is `.mlirbc`. */
export class SaveAsConverter implements vscode.Disposable {
  /** By path, until the file's editor closes. One that failed gives nothing. */
  private readonly conversions = new Map<string, Promise<Conversion | undefined>>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidSaveTextDocument((document) => {
        const { uri } = document;
        if (uri.scheme !== "file" || !isBytecode(uri)) return;
        this.conversions.set(uri.path, this.convert(uri, Buffer.from(document.getText())));
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        if (uri.scheme === bytecodeScheme) this.conversions.delete(uri.path);
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  async finished(file: vscode.Uri): Promise<void> {
    await this.conversions.get(file.path);
  }

  /** The text that the file was just made from, whose comments and value names the bytecode does not hold. */
  async textOf(file: vscode.Uri): Promise<Uint8Array | undefined> {
    const conversion = await this.conversions.get(file.path);
    if (!conversion) return undefined;
    const isCurrent = Buffer.compare(conversion.bytecode, await vscode.workspace.fs.readFile(file)) === 0;
    return isCurrent ? conversion.text : undefined;
  }

  private async convert(file: vscode.Uri, text: Uint8Array): Promise<Conversion | undefined> {
    try {
      const bytecode = await bytecodeOfText(this.server, file, text);
      await replaceFile(file.fsPath, bytecode);
      return { text, bytecode };
    } catch (error) {
      const name = path.posix.basename(file.path);
      const message = `${name} holds text, not bytecode. Mend it and save again. (${errorMessage(error)})`;
      void vscode.window.showErrorMessage(plainText(message));
      return undefined;
    }
  }
}
