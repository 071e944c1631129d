import * as vscode from "vscode";
import { setContext } from "../context";
import type { Server } from "../server/server";
import { TestDiscovery } from "./discovery";
import { isMlirOnDisk, mlirFiles } from "./files";
import { showTests, testsOf } from "./testItems";
import { runTests } from "./testRun";

export interface LitTests extends vscode.Disposable {
  /** Runs those of the files that are tests, in the Testing view. Resolves to whether there was one. */
  run(files: vscode.Uri[]): Promise<boolean>;
}

/** Puts lit tests in the Testing view. That waits for a sign of MLIR, since any text file activates the extension. */
export function offerTests(server: Server, log: vscode.LogOutputChannel): LitTests {
  const search = new vscode.CancellationTokenSource();
  let controller: LitTests | undefined;

  function offer(): void {
    if (search.token.isCancellationRequested) return;
    search.cancel();
    controller = createController(server, log);
    void setContext("mlird.hasMlirFiles", true);
  }

  if (vscode.workspace.textDocuments.some(isMlirOnDisk)) offer();
  else void vscode.workspace.findFiles(mlirFiles, undefined, 1, search.token).then(([file]) => file && offer());
  const subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument((document) => isMlirOnDisk(document) && offer()),
    new vscode.Disposable(() => {
      search.cancel();
      controller?.dispose();
    }),
  );
  return {
    async run(files) {
      offer();
      return (await controller?.run(files)) ?? false;
    },
    dispose: () => subscriptions.dispose(),
  };
}

function createController(server: Server, log: vscode.LogOutputChannel): LitTests {
  const controller = vscode.tests.createTestController("mlird.lit", "MLIR lit tests");
  const discovery = new TestDiscovery(server, log);
  let items = new Map<string, vscode.TestItem>();

  controller.resolveHandler = () => discovery.update();
  controller.refreshHandler = () => discovery.refresh();
  const profile = controller.createRunProfile("Run with lit", vscode.TestRunProfileKind.Run, async (request) => {
    if (!request.include) await discovery.update();
    await runTests(server, controller.createTestRun(request), testsOf(controller, request));
  });

  async function run(files: vscode.Uri[]): Promise<boolean> {
    await discovery.update();
    const tests = files.flatMap((file) => items.get(file.toString()) ?? []);
    if (tests.length === 0) return false;
    await vscode.commands.executeCommand("workbench.view.testing.focus");
    await runTests(server, controller.createTestRun(new vscode.TestRunRequest(tests, undefined, profile)), tests);
    return true;
  }

  const subscriptions = vscode.Disposable.from(
    controller,
    discovery,
    discovery.onDidChange(() => {
      items = showTests(controller, discovery.tests);
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const item = items.get(document.uri.toString());
      if (item && contentChanges.length > 0) controller.invalidateTestResults(item);
    }),
  );
  return { run, dispose: () => subscriptions.dispose() };
}
