import * as vscode from "vscode";
import { plainText } from "../plainText";
import { attempt } from "../progress";
import type { Server } from "../server/server";
import { runTestCommand } from "./protocol";

interface TestResult {
  passed: boolean;
  message: string;
}

/** Shows the progress and the verdict of a RUN line. The server itself marks the check that failed. */
export function registerRunTest(server: Server): vscode.Disposable {
  return server.overrideCommand(runTestCommand, async (argument: unknown) => {
    const result = await attempt("Running the test", "Cannot run the test", (token) =>
      server.execute<TestResult>(runTestCommand, argument, token),
    );
    if (result?.passed) void vscode.window.showInformationMessage(plainText(result.message));
    else if (result) void vscode.window.showErrorMessage(plainText(result.message));
  });
}
