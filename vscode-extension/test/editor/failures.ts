// From a pass that fails to a bug report.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { previewPasses, waitForFirstDiff } from "./stepActions";
import { codeServer, vscode } from "./trustedWindow";

async function copied(what: string): Promise<string> {
  await vscode.page.locator(".statusbar-item", { hasText: `Copied the ${what}` }).waitFor();
  return vscode.clipboard();
}

test("a failure shows MLIR's notes, and gives a command that fails alike", async () => {
  await previewPasses("consumed-handle.mlir", "cse,transform-interpreter");
  await vscode.step("invalidated by this transform op").waitFor();
  await vscode.waitForDiff("modified", "handle to invalidated ops");
  await vscode.screenshot("failure");
  await vscode.answer("uses a handle invalidated", "Copy Command");
  const run = spawnSync("sh", ["-c", await copied("command")], { cwd: codeServer.workspace, encoding: "utf8" });
  assert.match(run.stderr, /uses a handle invalidated/);
});

test("a pass that crashes is named, and leaves the earlier steps and a reproducer", async () => {
  await previewPasses("crash.mlir", "cse,canonicalize");
  const failed = vscode.step(/2\. canonicalize.*crashes/);
  await failed.waitFor();
  await vscode.step("AffineDelinearizeIndexOp::fold").waitFor();
  await waitForFirstDiff();
  await vscode.clickAtOnce(vscode.step("1. cse"));
  await vscode.waitForDiff("modified", "Step 1: cse");
  await vscode.waitForDiff("modified", "%zero)");
  await failed.hover();
  await vscode.clickAtOnce(failed.getByRole("button", { name: "Copy Reproducer" }));
  const reproducer = await copied("reproducer");
  assert.match(reproducer, /affine\.delinearize_index/);
  assert.match(reproducer, /canonicalize/);
});

test("a crash is reduced to a lit test and a command", async () => {
  await previewPasses("inliner-crash.mlir", "cse,inline");
  await waitForFirstDiff();
  await vscode.answer("crashes", "Reduce");
  await vscode.tab("Untitled").waitFor();
  await vscode
    .line(/RUN:.*inline/)
    .filter({ hasNotText: "cse" })
    .waitFor();
  await vscode.answer(/Reduced to \d+ of \d+ lines/, "Copy Command");
  assert.match(await copied("command"), /inline[\s\S]*affine\.delinearize_index/);
});

test("a reduction that is cancelled gives its best so far", async () => {
  await previewPasses("slow/slow.mlir", "cse,canonicalize");
  await waitForFirstDiff();
  await vscode.runCommand("MLIR: Reduce the Failure");
  await vscode.answer(/down to \d+ of \d+ lines/, "Cancel");
  await vscode.notification("Stopped early").waitFor();
  await vscode.line(/RUN:.*canonicalize/).waitFor();
});
