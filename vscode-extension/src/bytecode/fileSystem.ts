import * as vscode from "vscode";
import { errorMessage, plainText } from "../plainText";
import type { Server } from "../server/server";
import { bytecodeOfText, textOfBytecode } from "./convert";
import { replaceFile } from "./replaceFile";
import type { SaveAsConverter } from "./saveAs";
import { isBytecode, onDisk } from "./uris";

const disk = vscode.workspace.fs;

/** The disk, with each `.mlirbc` file as text. Folders and other files pass through, for "Save As...". */
export class BytecodeFileSystem implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();

  readonly onDidChangeFile = this.changed.event;

  constructor(
    private readonly server: Server,
    private readonly savedAs: SaveAsConverter,
  ) {}

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    if (!isBytecode(uri)) return disk.readFile(onDisk(uri));
    // VS Code tells a missing file from a broken one by the error of `stat`.
    await this.stat(uri);
    return (await this.savedAs.textOf(onDisk(uri))) ?? textOfBytecode(this.server, onDisk(uri));
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const file = onDisk(uri);
    try {
      await replaceFile(file.fsPath, isBytecode(uri) ? await bytecodeOfText(this.server, file, content) : content);
    } catch (error) {
      // VS Code quotes this in a notification, and keeps the editor dirty.
      throw new Error(plainText(errorMessage(error)));
    }
  }

  watch(uri: vscode.Uri): vscode.Disposable {
    const file = onDisk(uri);
    // The folder is watched, since a compiler may replace the file instead of writing to it.
    const folder = vscode.Uri.joinPath(file, "..");
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, "*"));
    const report = (type: vscode.FileChangeType) => (changed: vscode.Uri) => {
      if (changed.path === file.path) this.changed.fire([{ type, uri }]);
    };
    watcher.onDidCreate(report(vscode.FileChangeType.Created));
    watcher.onDidChange(report(vscode.FileChangeType.Changed));
    watcher.onDidDelete(report(vscode.FileChangeType.Deleted));
    return watcher;
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    // VS Code refuses to save over a file that has changed since it asked.
    await this.savedAs.finished(onDisk(uri));
    return disk.stat(onDisk(uri));
  }

  readDirectory(uri: vscode.Uri): Thenable<[string, vscode.FileType][]> {
    return disk.readDirectory(onDisk(uri));
  }

  createDirectory(uri: vscode.Uri): Thenable<void> {
    return disk.createDirectory(onDisk(uri));
  }

  delete(uri: vscode.Uri, options: { recursive: boolean }): Thenable<void> {
    return disk.delete(onDisk(uri), options);
  }

  rename(from: vscode.Uri, to: vscode.Uri, options: { overwrite: boolean }): Thenable<void> {
    return disk.rename(onDisk(from), onDisk(to), options);
  }
}
