import * as os from "node:os";
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  ExecuteCommandRequest,
  LanguageClient,
  type Middleware,
  NotificationType,
  type RequestType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  State,
  type WorkspaceEdit,
} from "vscode-languageclient/node";
import { isBytecode } from "../bytecode/uris";
import { type Reduction, reduceProgressNotification } from "../failure/protocol";
import { errorMessage, plainText } from "../plainText";
import type { DocumentParams } from "../preview/protocol";
import { KeptSelections } from "./keptSelections";
import { locateServer, UntrustedServerError } from "./locate";
import type { SelectedPython } from "./selectedPython";
import { keepFeaturesToMlir, servedDocuments } from "./servedDocuments";
import { currentSettings } from "./settings";
import { showMessage } from "./showMessage";
import { thisSystem, whyUnsupported } from "./system";

/** These two are defined by bundle.mjs. */
declare const BUILD_TREE_SERVER: string;
declare const BUILD_ARCH: string;

export type ServerStatus = "starting" | "ready" | "stopped";

const statusOfState: Record<State, ServerStatus> = {
  [State.Starting]: "starting",
  [State.Running]: "ready",
  [State.StartFailed]: "stopped",
  [State.Stopped]: "stopped",
};

/** Of the texts that only the server sees. */
const snapshotScheme = "mlird-snapshot";

/** A text that is open in the server alone. */
export interface OpenSnapshot {
  uri: string;
  close(): Promise<void>;
}

const projectChangedNotification = new NotificationType<Record<string, never>>("mlird/projectChanged");
const needsTrustNotification = new NotificationType<{ skipped: string[] }>("mlird/needsTrust");

const startPatienceMs = 10_000;

/** The mlird process and the connection to it. This object outlives restarts. */
export class Server {
  private readonly statusChanged = new vscode.EventEmitter<ServerStatus>();
  private readonly editSent = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly openSent = new vscode.EventEmitter<vscode.TextDocument>();
  private readonly diagnosticsPublished = new vscode.EventEmitter<vscode.Uri>();
  private readonly reduced = new vscode.EventEmitter<DocumentParams & Reduction>();
  private readonly projectChanged = new vscode.EventEmitter<void>();
  private readonly programsSkipped = new vscode.EventEmitter<string[]>();
  private readonly commandOverrides = new Map<string, (argument: never) => unknown>();
  private readonly selections = new KeptSelections();
  private client: LanguageClient | undefined;
  private lastRestart = Promise.resolve();
  private lastStart = Promise.resolve();
  private snapshots = 0;
  private isWanted = false;

  readonly onDidChangeStatus = this.statusChanged.event;
  /** Fires once an edit is on its way, so that a request sent in response sees the new text. */
  readonly onDidSendEdit = this.editSent.event;
  readonly onDidSendOpen = this.openSent.event;
  /** Fires each time, even if the file had no diagnostics and still has none. */
  readonly onDidPublishDiagnostics = this.diagnosticsPublished.event;
  /** Fires with each better result of a running reduction. */
  readonly onDidReduce = this.reduced.event;
  /** Fires once the server has taken in new settings, a changed `.mlird.json`, or a rebuilt tool or plugin. */
  readonly onDidChangeProject = this.projectChanged.event;
  /** Fires with the programs that did not run, because the workspace is not trusted. */
  readonly onDidSkipPrograms = this.programsSkipped.event;

  constructor(
    private readonly extensionFolder: string,
    private readonly log: vscode.LogOutputChannel,
    /** The commands whose results the extension presents itself. */
    private readonly presentedCommands: string[],
    private readonly python: SelectedPython,
  ) {}

  startOnce(): void {
    if (!this.isWanted) void this.restart();
  }

  /** Resolves once a start that is under way has ended, with the open documents sent. */
  async started(): Promise<void> {
    await this.runningClient();
    await this.endOfStart();
  }

  /** A server that nothing has needed yet stays down. */
  async restartIfStarted(): Promise<void> {
    if (this.isWanted) await this.restart();
  }

  /** Starts the server, stopping it first if it runs. Overlapping calls take turns. */
  restart(): Promise<void> {
    this.isWanted = true;
    this.lastRestart = this.lastRestart
      .then(async () => {
        this.statusChanged.fire("starting");
        await this.stop();
        await this.start();
      })
      .catch((error) => {
        this.statusChanged.fire("stopped");
        this.log.error(errorMessage(error));
        if (error instanceof UntrustedServerError) this.programsSkipped.fire([error.program]);
        else void this.reportFailure(errorMessage(error));
      });
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A client cannot be stopped while it starts. It would go on, and take the commands that the next one needs.
    if (client) await this.endOfStart();
    // This rejects when the server does not answer; the client then kills it.
    await client?.dispose().catch((error) => this.log.warn(errorMessage(error)));
  }

  async request<Params, Result>(
    type: RequestType<Params, Result, void>,
    params: Params,
    token?: vscode.CancellationToken,
  ): Promise<Result> {
    return (await this.runningClient()).sendRequest(type.method, params, token);
  }

  /** Runs one of the server's commands there, even if it is overridden. */
  async execute<Result>(command: string, argument: unknown, token?: vscode.CancellationToken): Promise<Result> {
    return (await this.runningClient()).sendRequest(
      ExecuteCommandRequest.method,
      { command, arguments: [argument] },
      token,
    );
  }

  /** A server that is not running has nothing to be told. */
  notify<Params>(type: NotificationType<Params>, params: Params): void {
    if (this.client?.isRunning()) void this.client.sendNotification(type.method, params);
  }

  async editorEdit(edit: WorkspaceEdit): Promise<vscode.WorkspaceEdit> {
    return (await this.runningClient()).protocol2CodeConverter.asWorkspaceEdit(edit);
  }

  async sendSettings(): Promise<void> {
    if (!this.isWanted) return;
    try {
      const client = await this.runningClient();
      await client.sendNotification(DidChangeConfigurationNotification.type, {
        settings: { mlird: currentSettings(this.python) },
      });
    } catch {
      // A server that is down gets them when it starts.
    }
  }

  /** Opens `text` in the server alone, so that no edit can change it. It has the path of `like`. */
  async openSnapshot(like: vscode.Uri, text: string): Promise<OpenSnapshot> {
    const client = await this.runningClient();
    const uri = like.with({ scheme: `${snapshotScheme}-${this.snapshots++}` }).toString();
    await client.sendNotification(DidOpenTextDocumentNotification.type, {
      textDocument: { uri, languageId: "mlir", version: 1, text },
    });
    const close = async () => {
      if (client.isRunning())
        await client.sendNotification(DidCloseTextDocumentNotification.type, { textDocument: { uri } });
    };
    return { uri, close };
  }

  async withSnapshot<Result>(like: vscode.Uri, text: string, use: (uri: string) => Promise<Result>): Promise<Result> {
    const snapshot = await this.openSnapshot(like, text);
    try {
      return await use(snapshot.uri);
    } finally {
      await snapshot.close();
    }
  }

  /** Handles one of the server's commands in the editor, instead of sending it back to the server. */
  overrideCommand<Argument>(command: string, handler: (argument: Argument) => unknown): vscode.Disposable {
    this.commandOverrides.set(command, handler);
    return new vscode.Disposable(() => this.commandOverrides.delete(command));
  }

  private endOfStart(): Promise<void> {
    return Promise.race([this.lastStart, setTimeout(startPatienceMs, undefined, { ref: false })]);
  }

  private async runningClient(): Promise<LanguageClient> {
    this.startOnce();
    await this.lastRestart;
    if (!this.client?.needsStop()) throw new Error('mlird is not running. Run "MLIR: Restart Server".');
    return this.client;
  }

  private async start(): Promise<void> {
    const command = await this.locate();
    this.log.info(`Starting ${command}`);
    const client = new LanguageClient(
      "mlird",
      "mlird",
      { command },
      {
        documentSelector: servedDocuments(),
        outputChannel: this.log,
        // A failed background request is logged without a notification. A server that cannot start still gets one.
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: () => ({
          trusted: vscode.workspace.isTrusted,
          commands: this.presentedCommands,
          presentsTrust: true,
          settings: currentSettings(this.python),
        }),
        middleware: this.middleware(),
      },
    );
    keepFeaturesToMlir(client);
    this.client = client;
    client.onDidChangeState(({ newState }) => {
      if (this.client === client) this.statusChanged.fire(statusOfState[newState]);
    });
    // In place of the client's own handler, which would render the links that a message can quote from a file.
    client.onNotification(ShowMessageNotification.type, showMessage);
    client.onNotification(projectChangedNotification, () => this.projectChanged.fire());
    client.onNotification(reduceProgressNotification, (better) => this.reduced.fire(better));
    client.onNotification(needsTrustNotification, ({ skipped }) => this.programsSkipped.fire(skipped));
    // Not awaited: a server that hangs while starting must not hold up the next restart for good.
    this.lastStart = client
      .start()
      .catch((error) => this.log.error(`${command} did not start: ${errorMessage(error)}`));
  }

  private locate(): Promise<string> {
    const foldersOnDisk = vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file") ?? [];
    return locateServer({
      configured: vscode.workspace.getConfiguration("mlird").get("path", ""),
      extensionFolder: this.extensionFolder,
      buildTreeServer: BUILD_TREE_SERVER,
      workspaceFolders: foldersOnDisk.map(({ uri }) => uri.fsPath),
      trusted: vscode.workspace.isTrusted,
      whyUnsupported: () => whyUnsupported(thisSystem(), BUILD_ARCH),
      home: os.homedir(),
      searchPath: process.env.PATH ?? "",
    });
  }

  private middleware(): Middleware {
    return {
      // VS Code shows some errors, such as a refused rename, in a notification.
      sendRequest: (type, params, token, next) =>
        next(type, params, token).catch((error: Error) => {
          error.message = plainText(error.message);
          throw error;
        }),
      didOpen: async (document, next) => {
        await next(document);
        this.openSent.fire(document);
      },
      didChange: async (event, next) => {
        this.selections.restore(event);
        await next(event);
        this.editSent.fire(event.document);
      },
      handleDiagnostics: (uri, diagnostics, next) => {
        // After "Save As..." to a `.mlirbc` file, VS Code keeps a hidden document of the file's raw bytes.
        const isRawBytecode = uri.scheme === "file" && isBytecode(uri);
        if (!isRawBytecode && !uri.scheme.startsWith(snapshotScheme)) next(uri, diagnostics);
        this.diagnosticsPublished.fire(uri);
      },
      provideDocumentFormattingEdits: async (document, options, token, next) =>
        this.selections.expect(document, await next(document, options, token)),
      provideDocumentRangeFormattingEdits: async (document, range, options, token, next) =>
        this.selections.expect(document, await next(document, range, options, token)),
      provideRenameEdits: async (document, position, name, token, next) => {
        const edit = await next(document, position, name, token);
        this.selections.expect(document, edit?.get(document.uri));
        return edit;
      },
      executeCommand: (command, args, next) => {
        const override = this.commandOverrides.get(command);
        return override ? override(args[0] as never) : next(command, args);
      },
    };
  }

  private async reportFailure(message: string): Promise<void> {
    if (await vscode.window.showErrorMessage(plainText(message), "Open Settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "mlird.path");
    }
  }
}
