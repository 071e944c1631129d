// Editing a dialect's records and patterns. The window opens on a .td file, so no MLIR has started the server.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { useWindow } from "./window";

const { codeServer, vscode } = useWindow({ workspace: "test/editor/acme" }, "Acme.td");

test("MLIR in a description has colours before any MLIR file has been opened", async () => {
  fs.writeFileSync(codeServer.file("Note.td"), "def Note { string description = [{\n```\nacme.nop %word\n```\n}]; }\n");
  await vscode.openFile("Note.td");
  await vscode.line("acme.nop").getByText("%word", { exact: true }).waitFor();
});

test("a misspelt variable of a format is an error with a quick fix", async () => {
  await vscode.openFile("Acme.td");
  await vscode.typeAt(12, 31, "s");
  await vscode.page.keyboard.press("Escape");
  await vscode.waitForErrors(1);
  await vscode.runQuickFixAt(12, 28, /Change to \$?value/);
  await vscode.line("$value `by`").waitFor();
  await vscode.squiggle.waitFor({ state: "detached" });
  assert.equal(await vscode.page.locator('[id="mlird.mlird.judge"]').count(), 0);
});

test("a lens leads to the tests of its own op, wherever the cursor is", async () => {
  await vscode.openFile("Acme.td");
  await vscode.codeLens(/^Tests$/).click();
  await vscode.clickRow("test/rotate.mlir");
  await vscode.waitForFocus("rotate.mlir");
});

test("the context menu leaves out what works only in MLIR", async () => {
  await vscode.openFile("Acme.td");
  await vscode.codeLens(/^Tests$/).waitFor();
  await vscode.page.keyboard.press("Shift+F10");
  const items = vscode.page.locator(".monaco-menu .action-item");
  await items.filter({ hasText: "Go to Definition" }).waitFor();
  assert.equal(await items.filter({ hasText: /Rename Symbol|Format Document|Call Hierarchy/ }).count(), 0);
  await vscode.page.keyboard.press("Escape");
  await items.first().waitFor({ state: "detached" });
});

test("the generated C++ opens for the op at the cursor", async () => {
  await vscode.openFile("Acme.td");
  await vscode.goTo(10, 3);
  await vscode.runCommand("MLIR: Show Generated C++");
  await vscode.tab("Acme_RotateOp.cpp").waitFor();
});

test("an unsaved edit of a record rechecks an open file", async () => {
  const text = "func.func @f(%word: i32) -> i32 {\n  %0 = acme.rotate %word by 8\n  return %0 : i32\n}\n";
  fs.writeFileSync(codeServer.file("custom.mlir"), text);
  await vscode.openFile("custom.mlir");
  await vscode.runCommand("View: Keep Editor");
  await vscode.openFile("Acme.td");
  await vscode.typeAt(12, 35, "te");
  await vscode.waitForProblem("'byte'");
});

test("PDLL is checked against the records that it includes", async () => {
  await vscode.openFile("rotate.pdll");
  await vscode.typeAt(3, 61, ", extra: Value");
  await vscode.waitForProblem("invalid number of operand groups");
});
