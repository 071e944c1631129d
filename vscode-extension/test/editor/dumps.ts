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
  await vscode.clickAtOnce(vscode.step(/1\. /));
  await vscode.waitForDiff("modified", "Step 1:");
  await vscode.waitForDiff("modified", "arith.constant 1");
});

test("a .log file's steps name their functions, and an op in one has a history", async () => {
  await vscode.openFile("passes.log");
  await vscode.codeLens("Show steps").click();
  await waitForFirstDiff();
  await vscode.clickAtOnce(vscode.step(/5\. canonicalize.*@g/i));
  await vscode.waitForDiff("modified", "Step 5:");
  await clickInDiff("original", "arith.xori");
  await vscode.runCommand("MLIR: Show History of This Op");
  await vscode.clickAtOnce(vscode.historyEntry(/5\. canonicalize.*(removed|replaced)/i));
  await vscode.waitForMark(markInDiff, "arith.xori");
});

test("an op in a log leads to the pass that made it", async () => {
  await vscode.openFile("passes.log");
  await vscode.goTo(58, 12);
  await vscode.runCommand("MLIR: Show History of This Op");
  await vscode.clickAtOnce(vscode.historyEntry(/7\. .*made from arith\.muli/));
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
  await vscode.chooseFromContextMenu(await vscode.explorerRow(/^dump-tree/), "Show Steps of a Dump Folder");
  await vscode.step(/canonicalize.*@squares/i).waitFor();
  await vscode.waitForDiff("original", "arith.constant 1");
});
