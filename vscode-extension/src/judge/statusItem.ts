import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { activeMlirEditor } from "../cursor";
import { errorMessage } from "../plainText";
import type { DocumentParams } from "../preview/protocol";
import type { Server } from "../server/server";
import { showJudgeMenu } from "./menu";
import { type Judge, judgeRequest } from "./protocol";
import { absentJudge, awaitedJudge, judgeText, judgeTooltip, spokenJudge } from "./words";

const menuCommand = "mlird.showJudgeMenu";

/** An edit brings diagnostics several times in a row. */
const debounceMs = 150;

/** Says in the status bar who judges the active file, and how much of it; a click offers other compilers. */
export class JudgeStatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("judge", vscode.StatusBarAlignment.Left, -0.5);
  private readonly subscriptions: vscode.Disposable;
  private shown: { file: DocumentParams; judge: Judge } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private pendingRequest: vscode.CancellationTokenSource | undefined;

  constructor(private readonly server: Server) {
    const isActive = (uri: vscode.Uri) => uri.toString() === vscode.window.activeTextEditor?.document.uri.toString();
    this.subscriptions = vscode.Disposable.from(
      this.item,
      vscode.window.onDidChangeActiveTextEditor(() => this.update()),
      // A change of language closes and opens the document.
      vscode.workspace.onDidOpenTextDocument(({ uri }) => isActive(uri) && this.update()),
      server.onDidPublishDiagnostics((uri) => isActive(uri) && this.updateSoon()),
      server.onDidChangeProject(() => this.update()),
      server.onDidChangeStatus(() => this.startOver()),
      vscode.commands.registerCommand(
        menuCommand,
        () => this.shown && showJudgeMenu(this.shown.file, this.shown.judge),
      ),
    );
    this.item.name = "MLIR Check";
    this.item.command = menuCommand;
    void this.update();
  }

  dispose(): void {
    this.cancel();
    this.subscriptions.dispose();
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.pendingRequest?.cancel();
  }

  private updateSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.update(), debounceMs);
  }

  private startOver(): void {
    this.shown = undefined;
    void this.update();
  }

  private async update(): Promise<void> {
    this.cancel();
    const uri = activeMlirEditor()?.document.uri.toString();
    if (uri === undefined) return this.item.hide();
    const file = { textDocument: { uri } };
    // The answer can take long, and the last file's judge must not vouch for this one meanwhile.
    if (uri !== this.shown?.file.textDocument.uri) this.show(file, awaitedJudge);

    this.pendingRequest = new vscode.CancellationTokenSource();
    const { token } = this.pendingRequest;
    const judge = await this.server.request(judgeRequest, file, token).catch(judgeAfterError);
    if (!token.isCancellationRequested) this.show(file, judge ?? awaitedJudge);
  }

  private show(file: DocumentParams, judge: Judge): void {
    this.shown = { file, judge };
    this.item.text = judgeText(judge);
    this.item.tooltip = judgeTooltip(judge);
    this.item.accessibilityInformation = { label: spokenJudge(judge), role: "button" };
    this.item.show();
  }
}

/** An edit that overtakes the request brings diagnostics, and with them another request. */
function judgeAfterError(error: unknown): Judge {
  const isOvertaken = error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
  return isOvertaken ? awaitedJudge : absentJudge(errorMessage(error));
}
