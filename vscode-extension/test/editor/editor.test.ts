// The packaged extension and the built server in a real VS Code, with no mlird settings. Run scripts/test-editor.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { codeServer, vscode } from "./trustedWindow";
import "./assembly";
import "./bytecode";
import "./chip";
import "./dumps";
import "./failures";
import "./judge";
import "./lanes";
import "./lit";
import "./lowering";
import "./passPicker";
import "./project";
import "./rebuild";
import "./run";
import "./steps";
import "./typing";

/** Turns every i32 of swizzle.mlir into si32, so that only the verifier can object. */
async function typeSignedIntegers(): Promise<void> {
  await vscode.openFile("swizzle.mlir");
  await vscode.goTo(2, 54);
  await vscode.runCommand("Select All Occurrences of Find Match");
  await vscode.cursorStatus("selections").waitFor();
  await vscode.waitForFocus("swizzle.mlir");
  await vscode.page.keyboard.type("si32 ");
  await vscode.page.keyboard.press("Escape");
}

async function previewInlining(): Promise<void> {
  await vscode.openFile("inlining.mlir");
  await vscode.runRefactoringAt(7, 15, "Preview: inline this call");
  await vscode.waitForDiff("modified", "swizzle_bitmode %own 31 0 1");
}

test("typing si32 raises a squiggle", async () => {
  await typeSignedIntegers();
  await vscode.waitForProblem("signless");
  await vscode.waitForErrors(1);
  await vscode.squiggle.waitFor({ state: "attached" });
});

test("hover shows the documentation", async () => {
  await vscode.openFile("swizzle.mlir");
  await vscode.showHoverAt(2, 24);
  await vscode.hover.filter({ hasText: "bitmode variant" }).waitFor();
});

test("completion offers an op by a part of its name", async () => {
  await vscode.openFile("swizzle.mlir");
  await vscode.typeAt(2, 56, "\n%again = swiz");
  await vscode.page.locator(".suggest-widget.visible .label-name", { hasText: "amdgpu.swizzle_bitmode" }).waitFor();
});

test("the cursor stays through a format and a rename of more than a thousand places", async () => {
  const body = Array.from({ length: 1500 }, (_, n) => `%v${n} = arith.addi %x, %x : i32\n`).join("");
  fs.writeFileSync(codeServer.file("flat.mlir"), `func.func @f(%x: i32) {\n${body}return\n}\n`);
  await vscode.openFile("flat.mlir");
  await vscode.goTo(12, 20);
  await vscode.runCommand("Format Document");
  await vscode.cursorStatus(/Ln 12, Col 22\b/).waitFor();

  await vscode.page.keyboard.press("F2");
  await vscode.page.locator(".rename-box input:focus").fill("input");
  await vscode.page.keyboard.press("Enter");
  await vscode.line(/%v10\s=\sarith.addi\s%input/).waitFor();
  await vscode.cursorStatus(/Ln 12, Col 22\b/).waitFor();
  fs.rmSync(codeServer.file("flat.mlir"));
});

test("the inline action opens a diff and leaves the file alone", async () => {
  await previewInlining();
  await vscode.waitForDiff("original", "call @swap(%own)");
  await vscode.page.locator(".monaco-diff-editor .line-insert").first().waitFor({ state: "attached" });
  assert.equal(await vscode.dirtyTab.count(), 0);
  const read = (folder: string) => fs.readFileSync(path.join(folder, "inlining.mlir"), "utf8");
  assert.equal(read(codeServer.workspace), read("test/editor/workspace"));
});

test("the inline edit replaces the call", async () => {
  await vscode.openFile("inlining.mlir");
  await vscode.runRefactoringAt(7, 15, /^Inline this call/);
  await vscode.page.locator(".view-line", { hasText: "%other = amdgpu.swizzle_bitmode %own" }).waitFor();
  assert.equal(await vscode.page.locator(".view-line", { hasText: "func.call" }).count(), 0);
});

test("the diff follows edits that move the call", async () => {
  await previewInlining();
  await vscode.typeAt(1, 1, "\n\n\n");
  await vscode.typeAt(5, 50, "6");
  await vscode.waitForDiff("modified", "swizzle_bitmode %own 31 0 16");
});

test("the diff keeps its last result while the source is broken", async () => {
  await previewInlining();
  await vscode.typeAt(7, 28, "(");
  await vscode.waitForDiff("modified", "Out of date");
  await vscode.waitForDiff("modified", "swizzle_bitmode %own 31 0 1");
  await vscode.screenshot("out-of-date");
  await vscode.page.keyboard.press("Backspace");
  await vscode.waitForDiff("modified", "Preview: inline this call");
});

test("a whole-file preview of an untitled file shows its note", async () => {
  await vscode.newFile("MLIR");
  await vscode.page.keyboard.type("func.func private @declared()");
  await vscode.runCommand("MLIR: Preview Folding");
  await vscode.waitForDiff("modified", "@declared");
  await vscode.waitForDiff("modified", "// Note:");
});

test("Triton's files are MLIR", async () => {
  for (const file of ["kernel.ttir", "kernel.ttgir"]) {
    await vscode.openFile(file);
    await vscode.showHoverAt(2, 15);
    await vscode.hover.filter({ hasText: /integer addition/i }).waitFor();
  }
});

test("only an mlir fence in Markdown is highlighted", async () => {
  await vscode.openFile("fence.md");
  const token = (line: string) =>
    vscode.page.locator(".view-line", { hasText: line }).getByText("arith.constant", { exact: true });
  await token("%in_fence").waitFor();
  assert.equal(await token("%in_text").count(), 0);
});

test("the server works after a restart from the status bar", async () => {
  await vscode.runCommand("MLIR: Show Server Log");
  await vscode.page.locator(".output-view .view-line").first().waitFor();
  await vscode.serverStatus("ready").click();
  await vscode.pick("Restart Server");
  await vscode.page.locator(".output-view .view-line", { hasText: "Server process exited successfully" }).waitFor();
  await vscode.serverStatus("ready").waitFor();
  await typeSignedIntegers();
  await vscode.squiggle.waitFor({ state: "attached" });
});

test("a wrong mlird.path is reported as plain text, and mending it starts the server", async () => {
  await vscode.setSettings({ "mlird.path": "[label](command:mlird.showLog)" });
  const message = vscode.notification("The mlird server was not found");
  await message.waitFor();
  await vscode.serverStatus("stopped").waitFor();
  assert.equal(await message.locator(".notification-list-item-message a").count(), 0);
  assert.equal(await vscode.page.locator(".notification-toast").count(), 1);
  await vscode.screenshot("not-found");
  await vscode.setSettings({});
  await vscode.serverStatus("ready").waitFor();
});
