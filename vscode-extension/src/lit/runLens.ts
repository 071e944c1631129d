import * as vscode from "vscode";
import { type ExecuteCommandParams, RequestType } from "vscode-languageclient/node";
import { errorMessage, plainText } from "../plainText";
import { withProgressIfSlow } from "../progress";
import type { Server } from "../server/server";
import { runTestCommand } from "./protocol";

interface TestResult {
  passed: boolean;
  message: string;
}

const runRequest = new RequestType<ExecuteCommandParams, TestResult, void>("workspace/executeCommand");

/** Shows the progress and the verdict of a RUN line. The server itself marks the check that failed. */
export function registerRunTest(server: Server): vscode.Disposable {
  return server.overrideCommand(runTestCommand, (argument: unknown) =>
    withProgressIfSlow("Running the test", (token) => run(server, argument, token)),
  );
}

async function run(server: Server, argument: unknown, token: vscode.CancellationToken): Promise<void> {
  try {
    const { passed, message } = await server.request(
      runRequest,
      { command: runTestCommand, arguments: [argument] },
      token,
    );
    if (passed) void vscode.window.showInformationMessage(plainText(message));
    else void vscode.window.showErrorMessage(plainText(message));
  } catch (error) {
    if (token.isCancellationRequested) return;
    void vscode.window.showErrorMessage(plainText(`Cannot run the test: ${errorMessage(error)}`));
  }
}
