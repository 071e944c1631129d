import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import which from "which";
import { errorMessage, plainText } from "../plainText";
import type { Server } from "../server/server";
import { argumentsOf, type Launch, widened } from "./launch";
import { pdllServerRequest } from "./protocol";

/** Upstream's server takes no other scheme. */
const pdllFiles = { scheme: "file", language: "pdll" };

const isPdllFile = (document: vscode.TextDocument) => vscode.languages.match(pdllFiles, document) > 0;

/** Runs upstream's PDLL server from the first `.pdll` file on. Only a restart can give it more include folders. */
export class PdllServer implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;
  private running: { launch: Launch; client: LanguageClient } | undefined;
  private lastTurn = Promise.resolve();
  private hasWarned = false;

  constructor(
    private readonly server: Server,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument((document) => isPdllFile(document) && this.serveOpenFiles()),
      // mlird finds the folders from the includes of the saved file.
      vscode.workspace.onDidSaveTextDocument((document) => isPdllFile(document) && this.serveOpenFiles()),
      server.onDidChangeProject(() => this.serveOpenFiles()),
    );
    void this.serveOpenFiles();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  restart(): Promise<void> {
    this.hasWarned = false;
    void this.inTurn(() => this.stop());
    return this.serveOpenFiles();
  }

  async stop(): Promise<void> {
    const client = this.running?.client;
    this.running = undefined;
    await client?.dispose().catch((error) => this.log.warn(errorMessage(error)));
  }

  private serveOpenFiles(): Promise<void> {
    return this.inTurn(async () => {
      let launch = this.running?.launch;
      for (const { uri } of vscode.workspace.textDocuments.filter(isPdllFile)) {
        const needed = await this.server.request(pdllServerRequest, { textDocument: { uri: uri.toString() } });
        launch = widened(launch, needed);
      }
      if (!launch || launch === this.running?.launch) return;
      await this.stop();
      await this.start(launch);
    });
  }

  private async start(launch: Launch): Promise<void> {
    // The client would report a missing program too, in several notifications.
    if (!(await which(launch.program, { nothrow: true }))) throw new Error(`${launch.program} is missing.`);
    // By default it logs each message, which the output channel would show as an error.
    const args = ["--log=error", ...argumentsOf(launch)];
    this.log.info(`Starting ${[launch.program, ...args].join(" ")}`);
    const client = new LanguageClient(
      "mlird.pdll",
      "mlird (PDLL)",
      { command: launch.program, args },
      { documentSelector: [pdllFiles], outputChannel: this.log, revealOutputChannelOn: RevealOutputChannelOn.Never },
    );
    this.running = { launch, client };
    await client.start();
  }

  /** Files open in bursts, and two starts at once would show everything twice. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    this.lastTurn = this.lastTurn.then(work).catch((error) => this.warn(error));
    return this.lastTurn;
  }

  private warn(error: unknown): void {
    const message = `PDLL files are not checked: ${errorMessage(error)}`;
    this.log.error(message);
    if (!this.hasWarned) void vscode.window.showWarningMessage(plainText(message));
    this.hasWarned = true;
  }
}
