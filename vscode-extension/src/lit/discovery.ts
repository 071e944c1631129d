import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";
import { errorMessage } from "../plainText";
import type { Server } from "../server/server";
import { findTests, foldersOnDisk, isMlirFile, isMlirOnDisk, kindOf } from "./files";
import { isWithin } from "./tree";

/** A checkout or a build changes many files at once. */
const batchMilliseconds = 200;

/** Knows the tests of the workspace, and the open ones outside it. It does nothing until they are first wanted. */
export class TestDiscovery implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  /** The files and folders to look at again. */
  private readonly stale = new Set<string>();
  private watchers: vscode.Disposable | undefined;
  private timer: NodeJS.Timeout | undefined;
  private lastSearch = Promise.resolve();

  /** The first RUN line of each test, by its URI. */
  readonly tests = new Map<string, Range>();
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: Server,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument((document) => this.notice(document)),
      vscode.workspace.onDidSaveTextDocument((document) => this.notice(document)),
    );
    for (const document of vscode.workspace.textDocuments) this.notice(document);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.watchers?.dispose();
    this.subscriptions.dispose();
  }

  /** Resolves once `tests` has every change that was seen so far. */
  update(): Promise<void> {
    this.start();
    const search = this.lastSearch.then(() => this.search());
    this.lastSearch = search.catch((error) => this.log.error(`Cannot find the tests: ${errorMessage(error)}`));
    return search;
  }

  refresh(): Promise<void> {
    this.markAll();
    return this.update();
  }

  private notice(document: vscode.TextDocument): void {
    if (!isMlirOnDisk(document)) return;
    // Only a hint that tests are wanted. The server says what is one.
    if (!this.watchers && !document.getText().includes("RUN:")) return;
    this.start();
    this.mark(document.uri);
  }

  private start(): void {
    if (this.watchers) return;
    // Of all names, since a folder that is renamed or deleted has one event, and its files have none.
    const files = vscode.workspace.createFileSystemWatcher("**/*");
    this.watchers = vscode.Disposable.from(
      files,
      files.onDidCreate((uri) => this.mark(uri)),
      files.onDidDelete((uri) => this.mark(uri)),
      files.onDidChange(async (uri) => (this.tests.has(uri.toString()) || (await isMlirFile(uri))) && this.mark(uri)),
      vscode.workspace.onDidCloseTextDocument((document) => isMlirOnDisk(document) && this.mark(document.uri)),
      vscode.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        for (const { uri } of [...added, ...removed]) this.mark(uri);
        this.markAll();
      }),
      this.server.onDidChangeStatus((status) => status === "ready" && this.schedule()),
    );
    this.markAll();
  }

  private markAll(): void {
    for (const { uri } of [...foldersOnDisk(), ...vscode.workspace.textDocuments.filter(isMlirOnDisk)]) this.mark(uri);
  }

  private mark(uri: vscode.Uri): void {
    if (uri.scheme !== "file") return;
    this.stale.add(uri.toString());
    this.schedule();
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      // A failure is in the log.
      this.update().catch(() => {});
    }, batchMilliseconds);
  }

  private async search(): Promise<void> {
    const places = new Set(this.stale);
    if (places.size === 0) return;
    this.stale.clear();
    try {
      const uris = [...places].map((place) => vscode.Uri.parse(place));
      const wanted = await Promise.all(uris.map(mayHoldTests));
      const searched = uris.filter((_, index) => wanted[index]);
      const found = await findTests(this.server, searched);
      const old = [...this.tests.keys()].filter((test) => isWithin(test, places));
      for (const test of old) this.tests.delete(test);
      for (const { uri, range } of found) this.tests.set(uri, range);
      if (old.length + found.length > 0) this.changed.fire();
    } catch (error) {
      // They wait for a server that works.
      for (const place of places) this.stale.add(place);
      throw error;
    }
  }
}

async function mayHoldTests(uri: vscode.Uri): Promise<boolean> {
  const isOpen = vscode.workspace.textDocuments.some((open) => isMlirOnDisk(open) && open.uri.path === uri.path);
  if (!isOpen && !vscode.workspace.getWorkspaceFolder(uri)) return false;
  const kind = await kindOf(uri);
  return kind === "folder" || (kind === "file" && (isOpen || (await isMlirFile(uri))));
}
