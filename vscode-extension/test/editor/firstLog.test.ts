// A window whose first file is a log, which activates the extension but is not MLIR by its name.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useWindow } from "./window";

const { vscode } = useWindow({ workspace: "test/editor/workspace" }, "passes.log");

test("a log starts the server only when its steps are asked for", async () => {
  await vscode.codeLens("Show steps").waitFor();
  assert.equal(await vscode.serverStatus("").count(), 0);
  await vscode.codeLens("Show steps").click();
  await vscode.step("3. canonicalize").waitFor();
  await vscode.waitForDiff("modified", "Step 3");
});
