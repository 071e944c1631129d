// The pass picker and the step tree.

import assert from "node:assert/strict";
import { test } from "node:test";
import { vscode } from "./trustedWindow";

async function previewPasses(file: string, input: string): Promise<void> {
  await vscode.openFile(file);
  await openPicker("Preview Passes on This File...");
  await pickPasses(input);
}

/** The extension adds a row for the typed text, which moves the others. */
async function pickPasses(input: string, label = input): Promise<void> {
  await vscode.filter(input);
  await vscode.row("as typed").filter({ hasText: input }).waitFor();
  await vscode.clickRow(label);
}

/** The tree opens a diff by itself after it shows its rows. That changes the active group, or replaces another diff. */
async function waitForFirstDiff(): Promise<void> {
  await vscode.diffLine("modified", "").waitFor();
}

/** Makes the condition of hang.mlir constant. */
async function makeItHang(): Promise<void> {
  await vscode.goTo(3, 1);
  await vscode.runCommand("Delete Line");
  await vscode.runCommand("Toggle Line Comment");
  await vscode.line(/^\s*%skip\s=\sarith\.constant/).waitFor();
}

async function openPicker(command: string): Promise<void> {
  await vscode.startCommand(`MLIR: ${command}`);
  await vscode.page.locator(".quick-input-title", { hasText: "Preview passes on" }).waitFor();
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

  await vscode.step("1. cse").click();
  await vscode.waitForDiff("modified", "Step 1: cse");
  await vscode.waitForDiff("original", "addi %square, %again");
  await vscode.waitForDiff("modified", "addi %square, %square");
  // With the focus in a diff, the next step must still open in the same column.
  await vscode.diffLine("modified", "addi").click({ position: { x: 60, y: 5 } });

  await vscode.step("3. canonicalize").click();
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
  await vscode.diffLine("modified", "arith.addi").click({ position: { x: 60, y: 5 } });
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

test("a bad pipeline gets MLIR's message", async () => {
  await previewPasses("passes.mlir", "cse,no-such-pass");
  await vscode.notification("'no-such-pass' does not refer to a registered pass").waitFor();
});

test("a pass that crashes is named, and leaves the earlier steps and a reproducer", async () => {
  await previewPasses("crash.mlir", "cse,canonicalize");
  await vscode.notification("canonicalize").getByRole("button", { name: "Copy Reproducer" }).waitFor();
  const failed = vscode.step(/2\. canonicalize.*crashes/);
  await failed.waitFor();
  await waitForFirstDiff();
  await vscode.step("1. cse").click();
  await vscode.waitForDiff("modified", "Step 1: cse");
  await vscode.waitForDiff("modified", "from_extents %p, %p");
  await failed.hover();
  await failed.getByRole("button", { name: "Copy Reproducer" }).click();
  await vscode.page.locator(".statusbar-item", { hasText: "Copied the reproducer" }).waitFor();
  const copied = await vscode.page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /shape\.from_extents/);
  assert.match(copied, /canonicalize/);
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

test("a dump opens in the step tree", async () => {
  await vscode.openFile("dump.mlir");
  await vscode.codeLens("Show steps").click();
  await waitForFirstDiff();
  await vscode.step(/2\. .*canonicalize/i).click();
  await vscode.waitForDiff("original", "arith.muli %1, %c1_i32");
  await vscode.waitForDiff("modified", "return %1");
});

test("the schema checks .mlird.json", async () => {
  await vscode.openFile(".mlird.json");
  await vscode.typeAt(2, 17, '"count": 1,');
  await vscode.waitForMark(".squiggly-warning", '"count": 1');
});
