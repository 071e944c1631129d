// Logs and folders of IR dumps.

import { test } from "node:test";
import { clickInDiff, closeSource, markInDiff, waitForFirstDiff } from "./stepActions";
import { vscode } from "./trustedWindow";

test("a dump opens in the step tree, and its steps outlive it", async () => {
  await vscode.openFile("dump.mlir");
  await vscode.codeLens("Show steps").click();
  await vscode.step(/1\. .*change unknown/).waitFor();
  await vscode.waitForDiff("original", "arith.muli %1, %c1_i32");
  await vscode.waitForDiff("modified", "return %1");
  await closeSource("dump.mlir");
  await vscode.step(/1\. /).click();
  await vscode.waitForDiff("modified", "Step 1:");
  await vscode.waitForDiff("modified", "arith.constant 1");
});

test("a .log file's steps name their functions, and an op in one has a history", async () => {
  await vscode.openFile("passes.log");
  await vscode.codeLens("Show steps").click();
  await waitForFirstDiff();
  await vscode.step(/5\. canonicalize.*@g/i).click();
  await clickInDiff("original", "arith.xori");
  await vscode.runCommand("MLIR: Show History of This Op");
  await vscode.historyEntry(/5\. canonicalize.*(removed|replaced)/i).click();
  await vscode.waitForMark(markInDiff, "arith.xori");
});

test("an op in a log leads to the pass that made it", async () => {
  await vscode.openFile("passes.log");
  await vscode.goTo(58, 12);
  await vscode.runCommand("MLIR: Show History of This Op");
  await vscode.historyEntry(/7\. .*made from arith\.muli/).click();
  await vscode.waitForMark(markInDiff, "llvm.mul");
});

test("a .txt file's failed pass is marked", async () => {
  await vscode.openFile("failed.txt");
  await vscode.codeLens("Show steps").click();
  await vscode
    .step(/2\. .*failed/)
    .locator(".codicon-error")
    .waitFor();
  await vscode.waitForDiff("modified", "(failed)");
});

test("a folder of dumps opens from the explorer", async () => {
  await vscode.runCommand("File: Focus on Files Explorer");
  await vscode.page
    .getByRole("treeitem", { name: /^dump-tree/ })
    .click({ button: "right", position: { x: 40, y: 10 } });
  const item = vscode.page.getByRole("menuitem", { name: "Show Steps of a Dump Folder" });
  await item.hover();
  await vscode.page.keyboard.press("Enter");
  await vscode.step(/canonicalize.*@squares/i).waitFor();
  await vscode.waitForDiff("original", "arith.constant 1");
});
