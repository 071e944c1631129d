import * as vscode from "vscode";
import { inParallel } from "../inParallel";
import { errorMessage } from "../plainText";
import { editorRange } from "../server/params";
import type { Server } from "../server/server";
import { runTestRequest, type Verdict } from "./protocol";
import { terminalLines, withoutEscapes } from "./terminalText";

/** Runs the tests, one on each core, and ends the run. A test that is cancelled gets no result. */
export async function runTests(server: Server, run: vscode.TestRun, tests: vscode.TestItem[]): Promise<void> {
  for (const test of tests) run.enqueued(test);
  await inParallel(tests, run.token, async (test) => {
    run.started(test);
    try {
      await server.started();
      report(run, test, await server.request(runTestRequest, { textDocument: { uri: test.id } }, run.token));
    } catch (error) {
      if (!run.token.isCancellationRequested) run.errored(test, messageAt(test, errorMessage(error)));
    }
  });
  run.end();
}

function report(run: vscode.TestRun, test: vscode.TestItem, verdict: Verdict): void {
  const { status, message, output, milliseconds, failures } = verdict;
  const heading = `${vscode.workspace.asRelativePath(test.uri ?? test.label)}: ${message}`;
  run.appendOutput(terminalLines(`${heading}\n${output}`), undefined, test);

  const messages = failures.map((failure) => messageAt(test, failure.message, editorRange(failure.range)));
  if (messages.length === 0) messages.push(messageAt(test, message));
  if (status === "passed") run.passed(test, milliseconds);
  else if (status === "skipped") run.skipped(test);
  else if (status === "failed") run.failed(test, messages, milliseconds);
  else run.errored(test, messages, milliseconds);
}

/** From a string, which VS Code does not read as Markdown. */
function messageAt(test: vscode.TestItem, text: string, range = test.range): vscode.TestMessage {
  const message = new vscode.TestMessage(withoutEscapes(text));
  if (test.uri && range) message.location = new vscode.Location(test.uri, range);
  return message;
}
