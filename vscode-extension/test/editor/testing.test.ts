// A project's lit tests in the Testing view.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { useWindow } from "./window";

const { codeServer, vscode } = useWindow({ workspace: "test/editor/suite" }, "first.mlir");

const icons = {
  passed: "testing-passed-icon",
  failed: "testing-failed-icon",
  skipped: "testing-skipped-icon",
  errored: "testing-error-icon",
  running: "loading",
};

/** A row of the Testing view. */
function row(name: string): Locator {
  return vscode.page.locator(`.test-explorer .monaco-list-row[aria-label^="${name} ("]`);
}

/** Not by the row's label for screen readers, which VS Code does not renew with each state. */
function icon(name: string, state: keyof typeof icons): Locator {
  return row(name).locator(`.computed-state.codicon-${icons[state]}`);
}

async function unfold(name: string): Promise<void> {
  await row(name).locator(".monaco-tl-twistie.collapsible").waitFor();
  const twistie = row(name).locator(".monaco-tl-twistie.collapsed");
  // VS Code remembers what an earlier test unfolded.
  if (await twistie.isVisible()) await vscode.clickAtOnce(twistie);
}

async function showFolder(name: string): Promise<void> {
  await vscode.runCommand("Testing: Focus on Test Explorer View");
  await unfold("test");
  await unfold(name);
}

async function run(name: string): Promise<void> {
  await row(name).hover();
  await vscode.clickAtOnce(row(name).getByRole("button", { name: "Run Test" }));
}

test("each test of a folder gets its verdict", async () => {
  await showFolder("Fold");
  await run("Fold");
  await icon("add-zero.mlir", "passed").waitFor();
  await icon("constants.mlir", "failed").waitFor();
  await icon("needs-gpu.mlir", "skipped").waitFor();
  await icon("own-tool.mlir", "errored").waitFor();
  assert.equal(await row("input.mlir").count(), 0);
});

test("a failure shows at its line, and the tools' output in the panel", async () => {
  await showFolder("Fold");
  await vscode.openFile("test/Fold/constants.mlir");
  await run("constants.mlir");
  // This ends FileCheck's dump of its input.
  await vscode.page.locator(".panel .xterm-rows", { hasText: ">>>>>>" }).waitFor();
  await vscode.waitForMark(".squiggly-error", "arith.constant 41");
  await icon("constants.mlir", "failed").waitFor();
  await vscode.clickAtOnce(vscode.page.locator(".test-error-content-widget .inner"));
  await vscode.page.locator(".test-output-peek .view-lines", { hasText: "arith.constant 42" }).waitFor();
  await vscode.cursorStatus("Ln 4,").waitFor();
});

test("the settings reach the tests", async () => {
  await vscode.setSettings({
    "mlird.litFeatures": ["acme-gpu"],
    "mlird.litSubstitutions": { "%acme-opt": "mlir-opt" },
  });
  await showFolder("Fold");
  await run("Fold");
  await icon("needs-gpu.mlir", "passed").waitFor();
  await icon("own-tool.mlir", "passed").waitFor();
  // The run must not outlast this test.
  await icon("Fold", "failed").waitFor();
});

test("a test starts from its gutter, and can be cancelled", async () => {
  await showFolder("Slow");
  await vscode.openFile("test/Slow/endless.mlir");
  // The lens moves the line down.
  await vscode.codeLens("Run test").waitFor();
  await vscode.page.locator(".testing-run-glyph").click();
  await icon("endless.mlir", "running").waitFor();
  await vscode.runCommand("Test: Cancel Test Run");
  await icon("endless.mlir", "running").waitFor({ state: "detached" });
  assert.equal(await icon("endless.mlir", "errored").count(), 0);
});

test("the view follows the files on disk", async () => {
  await showFolder("Fold");
  const added = codeServer.file("test/Fold/added.mlir");
  fs.writeFileSync(added, "// RUN: true\n");
  await row("added.mlir").waitFor();
  fs.writeFileSync(added, "// No more.\n");
  await row("added.mlir").waitFor({ state: "detached" });

  fs.cpSync(codeServer.file("test/Slow"), codeServer.file("test/Copied"), { recursive: true });
  await row("Copied").waitFor();
  fs.renameSync(codeServer.file("test/Copied"), codeServer.file("test/Renamed"));
  await row("Renamed").waitFor();
  await row("Copied").waitFor({ state: "detached" });
});

test("a file's failing CHECK line is updated, and the edit can be undone", async () => {
  await vscode.openFile("test/Fold/constants.mlir");
  await vscode.runCommand("MLIR: Update Failing CHECK Lines");
  await vscode.notification("Updated 1 CHECK line.").waitFor();
  await vscode.line("arith.constant 42").waitFor();
  await vscode.waitForFocus("constants.mlir");
  await vscode.page.keyboard.press("Control+Z");
  await vscode.line("arith.constant 41").waitFor();
});

test("a folder's CHECK lines are updated from the view, and stay unsaved", async () => {
  await showFolder("Fold");
  await vscode.chooseFromContextMenu(row("Fold"), "Update Failing CHECK Lines");
  await vscode.notification("Updated 1 CHECK line in 1 file.").waitFor();
  await vscode.tab("constants.mlir").and(vscode.dirtyTab).waitFor();
  assert.match(fs.readFileSync(codeServer.file("test/Fold/constants.mlir"), "utf8"), /arith\.constant 41/);
});
