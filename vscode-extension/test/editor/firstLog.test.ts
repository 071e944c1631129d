// A window whose first file is a log, which activates the extension but is not MLIR by its name.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { useWindow } from "./window";

const { codeServer, vscode } = useWindow({ workspace: "test/editor/workspace" }, "passes.log");

test("a log starts the server only when its steps are asked for", async () => {
  await vscode.codeLens("Show steps").waitFor();
  assert.equal(await vscode.serverStatus("").count(), 0);
  await vscode.codeLens("Show steps").click();
  await vscode.step("3. canonicalize").waitFor();
  await vscode.waitForDiff("modified", "Step 3");
});

test("a failed run's output without dumps is offered to be read as MLIR", async () => {
  fs.writeFileSync(codeServer.file("failed.log"), "a.mlir:1:1: error: acme failed\nmodule {\n}\n");
  await vscode.openFile("failed.log");
  await vscode.codeLens("Read as MLIR").click();
  await vscode.waitForProblem("acme failed");
  await vscode.codeLens("Read as MLIR").waitFor({ state: "hidden" });
});
