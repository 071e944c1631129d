// Verdicts and comparisons, and results that are too large for their place.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { useWindow } from "./window";

const { codeServer, vscode } = useWindow({ workspace: "test/editor/proofs" }, "twice.mlir");

const status = (text: string) => vscode.page.locator('[id="mlird.mlird.verdict"]', { hasText: text });
const stepsMessage = (text: string | RegExp) => vscode.page.locator(".sidebar .message", { hasText: text });

async function answerDialog(text: RegExp, button: string): Promise<void> {
  const dialog = vscode.page.locator(".monaco-dialog-box", { hasText: text });
  await dialog.waitFor();
  await vscode.screenshot(`dialog-${text.source.replace(/\W+/g, "-").slice(0, 30)}`);
  await dialog.getByRole("button", { name: button, exact: true }).click();
  await dialog.waitFor({ state: "detached" });
}

test("a preview's verdict follows edits, and a difference can be reduced", async () => {
  await vscode.openFile("twice.mlir");
  await vscode.runCommand("MLIR: Preview Canonicalization");
  await vscode.waitForDiff("modified", "Proved (@twice): for all inputs");
  await status("Proved for all inputs").waitFor();
  await vscode.screenshot("verdict-proved");

  await vscode.focusSource("twice.mlir");
  await vscode.typeAt(2, 24, "0");
  await vscode.waitForDiff("modified", "Differs (@twice): given %x");
  await vscode.waitForDiff("modified", "the result is now poison");
  assert.equal(await vscode.diffLine("modified", "Proved").count(), 0);
  await vscode.clickAtOnce(status("Differs").locator("a"));
  await answerDialog(/the step at fault.*AddIAddConstant/s, "Reduce");
  await vscode.notification(/Reduced to \d+ of \d+ lines/).waitFor();
  await vscode.line(/RUN:.*canonicalize/).waitFor();
});

test("the step at fault is marked, and its diff has the verdict", async () => {
  await vscode.openFile("wrong.mlir");
  await vscode.runCommand("MLIR: Step Through Rewrites");
  await stepsMessage("Differs (@twice)").waitFor();
  await vscode.step("This step is at fault").waitFor();
  await vscode.waitForDiff("modified", "Differs (@twice)");
  const marked = vscode.step("").filter({ has: vscode.page.locator(".codicon-error") });
  assert.match(await marked.innerText(), /^2\. .*AddIAddConstant/);
  await vscode.clickAtOnce(marked);
  await vscode.waitForDiff("modified", "Step 2:");
  await vscode.waitForDiff("modified", "Differs (@twice)");
  await vscode.waitForMark(".monaco-diff-editor .view-overlays [class*=TextEditorDecorationType]", "Differs");
  await marked.hover();
  await marked.getByRole("button", { name: "Reduce the Difference" }).waitFor();
  await vscode.screenshot("verdict-differs");
});

test("a proof's bounds are shown, in a preview and for each checked pass", async () => {
  await vscode.openFile("loop.mlir");
  await vscode.runCommand("MLIR: Preview Folding");
  await vscode.waitForDiff("modified", "Proved (@loop): for all inputs on which");
  await status("Proved, with limits").waitFor();

  await vscode.focusSource("loop.mlir");
  await vscode.startCommand("MLIR: Preview Passes on This File...");
  await vscode.page.locator(".quick-input-title", { hasText: "Preview passes on" }).waitFor();
  await vscode.filter("cse,canonicalize");
  await vscode.row("as typed").filter({ hasText: "cse,canonicalize" }).waitFor();
  await vscode.clickRow("cse,canonicalize");
  await vscode.waitForDiff("modified", "Preview: cse,canonicalize");
  await vscode.clickAtOnce(vscode.page.getByRole("button", { name: "Check Passes by Running" }));
  await stepsMessage("1 proved, 1 with no change").waitFor();
  await vscode.step(/2\. canonicalize.*proved/).waitFor();
  await vscode.step("for all inputs on which").waitFor();
});

test("a function is compared with one of this file or of another", async () => {
  await vscode.openFile("old.mlir");
  await vscode.goTo(2, 3);
  await vscode.startCommand("MLIR: Compare Functions...");
  await vscode.clickRow("@halve");
  await answerDialog(/@double in old\.mlir → @halve in old\.mlir.*Differs/s, "OK");

  await vscode.startCommand("MLIR: Compare Functions...");
  await vscode.clickAtOnce(vscode.row("Another file..."));
  await vscode.clickAtOnce(vscode.row("new.mlir"));
  await vscode.clickRow("@double");
  await answerDialog(/@double in new\.mlir.*Proved \(@double\): for all inputs/s, "OK");
});

test("two files are compared from the explorer", async () => {
  await (await vscode.explorerRow("old.mlir")).click();
  await vscode.tab("old.mlir").waitFor();
  const second = await vscode.explorerRow("new.mlir");
  await second.click({ modifiers: ["Control"] });
  await vscode.page.locator(".explorer-folders-view .monaco-list.selection-multiple").waitFor();
  await vscode.chooseFromContextMenu(second, "Compare Functions");
  await answerDialog(/old\.mlir → new\.mlir.*Differs \(@halve\).*Proved \(@double\)/s, "OK");
});

test("the patterns that do not apply give their reasons, and lead to their classes", async () => {
  await vscode.openFile("old.mlir");
  await vscode.runRefactoringAt(2, 12, "Why does this not simplify?");
  await vscode.row(/AddIAddConstant.*operand 0/).waitFor();
  await vscode.screenshot("why-not");
  await vscode.clickRow("AddIAddConstant");
  await vscode.waitForFocus("Patterns.cpp");
  await vscode.cursorStatus("Ln 2,").waitFor();
});

test("a lowering that changes everything opens as its result alone", async () => {
  const body = Array.from({ length: 150 }, (_, n) => `  memref.store %x, %m[%i, %i] : memref<?x?xi32> // ${n}\n`);
  const text = `func.func @stores(%m: memref<?x?xi32>, %i: index, %x: i32) {\n${body.join("")}  return\n}\n`;
  fs.writeFileSync(codeServer.file("stores.mlir"), text);
  await vscode.openFile("stores.mlir");
  await vscode.runCommand("MLIR: Lower to LLVM");
  await vscode.tab("result only").waitFor();
  await vscode.line("llvm.func @stores").waitFor();
  assert.equal(await vscode.page.locator(".monaco-diff-editor:visible").count(), 0);
  await vscode.codeLens("Show as Diff").waitFor();
  await vscode.screenshot("result-alone");
  await vscode.codeLens("Show as Diff").click();
  await vscode.page.locator(".monaco-diff-editor:visible").waitFor();
});

test("the values of a long line are shown above it", async () => {
  await vscode.openFile("matmul.mlir");
  await vscode.runCommand("MLIR: Run Function");
  const value = vscode.page.locator(".codelens-decoration", { hasText: /%square\s=\s\[\[7,\s10\],\s\[15,\s22\]\]/ });
  await value.waitFor();
  await vscode.screenshot("long-line");
  await vscode.runCommand("MLIR: Stop Showing Values");
  await value.waitFor({ state: "detached" });
});

test("the Lanes panel has room for long values in all 64 lanes", async () => {
  await vscode.openFile("halves.mlir");
  await vscode.goTo(9, 28);
  await vscode.runCommand("MLIR: Run Function");
  await vscode.page.locator('[id="mlird.mlird.run"]', { hasText: "@halves" }).waitFor();
  await vscode.runCommand("MLIR: Show Lanes");
  await vscode.lanesPanel('.result[data-lane="63"]', /^31000$/).waitFor();
  const overflow = await vscode.lanesPanel("main").evaluate((main) => main.scrollWidth - main.clientWidth);
  assert.equal(overflow, 0);
});

test("FIRRTL is not MLIR, although it has Flang's suffix", async () => {
  fs.writeFileSync(codeServer.file("chisel.fir"), "FIRRTL version 4.0.0\ncircuit Top :\n");
  await vscode.openFile("chisel.fir");
  await vscode.page.locator('[id="status.editor.mode"]', { hasText: "Plain Text" }).waitFor();
});

test("Flang's files are MLIR, and so is a file that its RUN line hands to an opt tool", async () => {
  const code = "func.func @f(%x: i8) {\n  %y = arith.addi %x, %x : i8\n  return\n}\n";
  for (const [file, firstLine] of [
    ["plain.fir", "// No test."],
    ["test.acme", "// RUN: mlir-opt %s"],
  ] as const) {
    fs.writeFileSync(codeServer.file(file), `${firstLine}\n${code}`);
    await vscode.openFile(file);
    await vscode.judge(/MLIR \d+/, "verified-filled").waitFor();
    await vscode.page.locator('[id="status.editor.mode"]', { hasText: "MLIR" }).waitFor();
  }
});
