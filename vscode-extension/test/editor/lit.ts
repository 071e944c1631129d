// The code lenses on RUN lines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { vscode } from "./trustedWindow";

test("a RUN line passes, then fails at the CHECK line that was broken", async () => {
  await vscode.openFile("lit.mlir");
  await vscode.codeLens("Run test").click();
  await vscode.notification("The test passes").waitFor();
  assert.equal(await vscode.squiggle.count(), 0);

  await vscode.typeAt(4, 16, "never ");
  await vscode.codeLens("Run test").click();
  await vscode.notification("The test fails").waitFor();
  await vscode.waitForMark(".squiggly-error", "CHECK-NEXT: never return");
});

test("a RUN line's passes open in the step tree", async () => {
  await vscode.openFile("lit.mlir");
  await vscode.codeLens("Preview passes").click();
  // The tree opens a first diff by itself, which must not come after ours.
  await vscode.waitForDiff("modified", "@identity");
  await vscode.clickAtOnce(vscode.step("2. canonicalize"));
  await vscode.waitForDiff("modified", "Step 2: canonicalize");
  await vscode.waitForDiff("modified", "return %x");
});
