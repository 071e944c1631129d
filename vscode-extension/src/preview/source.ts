import * as path from "node:path";
import * as vscode from "vscode";
import { isServedMlir } from "../server/servedDocuments";
import type { OpenSnapshot, Server } from "../server/server";
import type { DocumentParams } from "./protocol";

/** The text that a preview is about. Where VS Code has no open document for it, the server is given a snapshot. */
export class Source implements vscode.Disposable {
  private readonly replaced = new vscode.EventEmitter<string>();
  private readonly subscriptions: vscode.Disposable;
  private snapshot: Promise<OpenSnapshot> | undefined;

  /** Fires with the old text when the file has changed while it was closed. */
  readonly onDidReplaceText = this.replaced.event;

  private constructor(
    private readonly server: Server,
    readonly uri: vscode.Uri,
    /** A closed document keeps its last text. */
    private content: vscode.TextDocument | string,
  ) {
    this.subscriptions = vscode.Disposable.from(
      server.onDidSendOpen((document) => this.isAt(document.uri) && this.replace(document)),
      server.onDidChangeStatus(() => this.dropSnapshot()),
    );
  }

  static async open(server: Server, uri: vscode.Uri): Promise<Source> {
    const content = await read(uri);
    // A log may be the first file that needs the server.
    await server.started();
    return new Source(server, uri, content);
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.dropSnapshot();
  }

  get name(): string {
    return path.posix.basename(this.uri.path);
  }

  get document(): vscode.TextDocument | undefined {
    return typeof this.content === "string" ? undefined : this.content;
  }

  get text(): string {
    return typeof this.content === "string" ? this.content : this.content.getText();
  }

  isAt(uri: vscode.Uri): boolean {
    return uri.toString() === this.uri.toString();
  }

  /** Names the text in a request. */
  async params(): Promise<DocumentParams> {
    if (this.isOpen) return { textDocument: { uri: this.uri.toString() } };
    this.snapshot ??= this.server.openSnapshot(this.uri, this.text);
    return { textDocument: { uri: (await this.snapshot).uri } };
  }

  /** Takes in what was written to a closed file. One that is gone keeps its last text. */
  async reload(): Promise<void> {
    if (this.isOpen || this.uri.scheme === "untitled") return;
    const content = await read(this.uri).catch(() => undefined);
    if (content !== undefined) this.replace(content);
  }

  private get isOpen(): boolean {
    return this.document !== undefined && !this.document.isClosed && isServedMlir(this.document);
  }

  private replace(content: vscode.TextDocument | string): void {
    // The name of a closed untitled file goes to the next new one.
    if (content !== this.content && this.uri.scheme === "untitled") return;
    const before = this.text;
    this.content = content;
    this.dropSnapshot();
    if (before !== this.text) this.replaced.fire(before);
  }

  private dropSnapshot(): void {
    // A snapshot that failed to open has nothing to close.
    this.snapshot?.then((snapshot) => snapshot.close()).catch(() => {});
    this.snapshot = undefined;
  }
}

/** The server only gets documents in the MLIR language, which a log does not have by its name. */
async function read(uri: vscode.Uri): Promise<vscode.TextDocument | string> {
  let document: vscode.TextDocument;
  try {
    document = await vscode.workspace.openTextDocument(uri);
  } catch {
    // VS Code gives extensions no document of more than 50 MB.
    return new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
  }
  return document.languageId === "mlir" ? document : vscode.languages.setTextDocumentLanguage(document, "mlir");
}
