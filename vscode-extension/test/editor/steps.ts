// The step tree, its diffs, and the history of an op.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickInDiff,
  closeSource,
  markInDiff,
  openPicker,
  pickPasses,
  previewPasses,
  waitForFirstDiff,
} from "./stepActions";
import { vscode } from "./trustedWindow";

/** Makes the condition of hang.mlir constant. */
async function makeItHang(): Promise<void> {
  await vscode.goTo(3, 1);
  await vscode.runCommand("Delete Line");
  await vscode.runCommand("Toggle Line Comment");
  await vscode.line(/^\s*%skip\s=\sarith\.constant/).waitFor();
}

function labelColour(step: string): Promise<string> {
  return vscode
    .step(step)
    .locator(".label-name")
    .evaluate((label) => getComputedStyle(label).color);
}

test("each step of a typed pipeline opens its diff against the step before", async () => {
  await previewPasses("passes.mlir", "cse,symbol-dce,canonicalize");
  await waitForFirstDiff();
  await vscode.step(/1\. cse.*\d+ → \d+ ops · .*ms/).waitFor();
  await vscode
    .step(/2\. symbol-dce.*no change/)
    .locator("[class*=monaco-decoration-itemColor]")
    .waitFor();
  assert.notEqual(await labelColour("2. symbol-dce"), await labelColour("3. canonicalize"));

  await vscode.clickAtOnce(vscode.step("1. cse"));
  await vscode.waitForDiff("modified", "Step 1: cse");
  await vscode.waitForDiff("original", "addi %square, %again");
  await vscode.waitForDiff("modified", "addi %square, %square");
  // With the focus in a diff, the next step must still open in the same column.
  await clickInDiff("modified", "addi");

  await vscode.clickAtOnce(vscode.step("3. canonicalize"));
  await vscode.waitForDiff("modified", "Step 3: canonicalize");
  await vscode.waitForDiff("original", "addi %square, %square");
  await vscode.waitForDiff("modified", "return %sum");
  assert.equal(await vscode.page.locator(".editor-group-container").count(), 2);

  await vscode.openFile("passes.mlir");
  await openPicker("Preview Passes on This File...");
  const first = vscode.page.locator(".quick-input-list .monaco-list-row[data-index='0']");
  await first.filter({ hasText: /cse,symbol-dce,canonicalize.*recently used/ }).waitFor();
});

test("the steps of a project's pipeline follow edits", async () => {
  await previewPasses("passes.mlir", "tidy up");
  await vscode.step(/2\. canonicalize.*→/).waitFor();
  await waitForFirstDiff();
  await vscode.focusSource("passes.mlir");
  await vscode.typeAt(2, 26, "0");
  await vscode.step(/2\. canonicalize.*no change/).waitFor();
  await vscode.waitForDiff("modified", "constant 10");
});

test("a pass runs on the function at the cursor, and an op in its result reveals the source", async () => {
  await vscode.openFile("passes.mlir");
  await vscode.goTo(3, 5);
  await openPicker("Preview Passes on This Function...");
  await pickPasses("Eliminate common sub", "cse");
  await clickInDiff("modified", "arith.addi");
  await vscode.waitForMark(".view-overlays [class*=TextEditorDecorationType]", "addi %square, %again");
  assert.equal(await vscode.diffLine("modified", "@other").count(), 0);
});

test("the step tree comes back after it was closed, and leaves the focus in the source", async () => {
  await previewPasses("passes.mlir", "tidy up");
  await vscode.waitForDiff("modified", "Preview: cse,canonicalize");
  await vscode.runCommand("MLIR: Close Steps");
  await vscode.step("1. cse").waitFor({ state: "hidden" });
  await previewPasses("passes.mlir", "symbol-dce,sccp");
  await vscode.step("2. sccp").waitFor();
  await vscode.waitForDiff("modified", "Preview: symbol-dce,sccp");
  await vscode.waitForFocus("passes.mlir");
  assert.equal(await vscode.page.locator(".notification-toast .codicon-error").count(), 0);
});

test("a pass that hangs after an edit can be cancelled", async () => {
  await previewPasses("hang.mlir", "cse,canonicalize");
  await vscode.step("2. canonicalize").waitFor();
  await waitForFirstDiff();
  await vscode.focusSource("hang.mlir");
  await makeItHang();
  await vscode.page.locator(".sidebar .monaco-progress-container.active").first().waitFor({ state: "attached" });
  await vscode.runCommand("MLIR: Cancel Running Steps");
  await vscode.page.locator(".sidebar .message", { hasText: "the run was cancelled" }).waitFor();
  await vscode.step("1. cse").waitFor();
});

test("a slow preview shows its progress, and can be cancelled there", async () => {
  await vscode.openFile("hang.mlir");
  await makeItHang();
  await previewPasses("hang.mlir", "cse,canonicalize");
  const progress = vscode.notification("cse,canonicalize");
  await progress.getByRole("button", { name: "Cancel" }).click();
  await progress.waitFor({ state: "detached" });
  assert.equal(await vscode.page.locator(".notification-toast, .monaco-diff-editor").count(), 0);
});

test("a diff gets the editor's whole width, and shows long lines whole", async () => {
  await previewPasses("consumed-handle.mlir", "cse,linalg-generalize-named-ops");
  await waitForFirstDiff();
  const width = async (selector: string) => (await vscode.page.locator(selector).boundingBox())?.width ?? 0;
  assert.ok((await width(".monaco-diff-editor")) >= (await width(".part.editor")) - 2);
  const wrapped = vscode.diffLine("original", "-> tensor<4x4xf32> {").filter({ hasNotText: "@mm_relu" });
  await wrapped.waitFor();
});

test("steps show their functions and ops, and can be filtered by them", async () => {
  await previewPasses("passes.mlir", "cse,symbol-dce,canonicalize");
  await waitForFirstDiff();
  await vscode.clickAtOnce(vscode.step(/1\. cse.*@squares/).locator(".monaco-tl-twistie"));
  await vscode.step(/arith\.muli.*1 removed/).waitFor();

  await vscode.runCommand("MLIR: Hide Unchanged Steps");
  await vscode.step("2. symbol-dce").waitFor({ state: "detached" });
  await vscode.startCommand("MLIR: Filter Steps...");
  await vscode.page.locator(".quick-input-title", { hasText: "Filter steps" }).waitFor();
  await vscode.filter("constant");
  await vscode.page.locator(".sidebar .message", { hasText: "1 of 3 steps: constant" }).waitFor();
  await vscode.step(/arith\.constant.*1 removed/).waitFor();
  await vscode.step("1. cse").waitFor({ state: "detached" });
  await vscode.page.keyboard.press("Escape");
  await vscode.step("1. cse").waitFor();
});

test("steps outlive their source, and commands work from a diff", async () => {
  await previewPasses("passes.mlir", "cse,canonicalize");
  await waitForFirstDiff();
  await closeSource("passes.mlir");
  await vscode.clickAtOnce(vscode.step("2. canonicalize"));
  await vscode.waitForDiff("modified", "Step 2: canonicalize");
  await clickInDiff("modified", "arith.addi");
  await openPicker("Preview Passes on This Function...");
  await pickPasses("sccp,cse");
  await vscode.waitForDiff("modified", "Preview: sccp,cse");
  await vscode.waitForDiff("modified", "@squares");
  assert.equal(await vscode.diffLine("modified", "@other").count(), 0);
});

test("an op's history opens the diffs that made and replaced it", async () => {
  await previewPasses("passes.mlir", "cse,convert-arith-to-llvm");
  await waitForFirstDiff();
  await clickInDiff("original", "%sum = arith.addi");
  await vscode.runCommand("MLIR: Show History of This Op");
  await vscode.historyEntry("There from the start").waitFor();
  await vscode.clickAtOnce(vscode.historyEntry(/2\. convert-arith-to-llvm.*replaced by llvm\.add/));
  await vscode.waitForDiff("modified", "Step 2: convert-arith-to-llvm");
  await vscode.waitForMark(markInDiff, ".add");
});

test("the schema checks .mlird.json", async () => {
  await vscode.openFile(".mlird.json");
  await vscode.typeAt(2, 17, '"count": 1,');
  await vscode.waitForMark(".squiggly-warning", '"count": 1');
});
