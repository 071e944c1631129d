// .mlirbc files as text.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { codeServer, vscode } from "./trustedWindow";

/** Opens a new copy of answer.mlirbc, and returns its path. */
async function openCopy(name: string): Promise<string> {
  fs.copyFileSync(codeServer.file("answer.mlirbc"), codeServer.file(name));
  await vscode.openFile(codeServer.file(name));
  await vscode.line("arith.constant 42").waitFor();
  return codeServer.file(name);
}

async function replace(word: string, text: string): Promise<void> {
  await vscode.line("arith.constant").getByText(word, { exact: true }).first().dblclick();
  await vscode.page.keyboard.type(text);
  await vscode.dirtyTab.waitFor();
}

test("bytecode opens as text with hover, and an edit is saved as bytecode", async () => {
  const file = await openCopy("saved.mlirbc");
  await vscode.goTo(3, 25);
  await vscode.runCommand("Show or Focus Hover");
  await vscode.hover.filter({ hasText: /integer or floating point constant/i }).waitFor();
  assert.equal(await vscode.tab("saved.mlirbc").count(), 1);
  await vscode.page.keyboard.press("Escape");

  await replace("42", "1234");
  await vscode.page.keyboard.press("Control+S");
  await vscode.dirtyTab.waitFor({ state: "detached" });
  assert.equal(fs.readFileSync(file, "latin1").slice(0, 4), "ML\xefR");
  fs.copyFileSync(file, codeServer.file("reread.mlirbc"));
  await vscode.reset();
  await vscode.openFile(codeServer.file("reread.mlirbc"));
  await vscode.line("arith.constant 1234").waitFor();
});

test("a text with an error is not saved, and is kept", async () => {
  const file = await openCopy("refused.mlirbc");
  await replace("42", "oops ");
  await vscode.waitForErrors(1);
  await vscode.page.keyboard.press("Control+S");
  await vscode.notification(/Failed to save 'refused.mlirbc'.*expected attribute value/).waitFor();
  assert.deepEqual(fs.readFileSync(file), fs.readFileSync(codeServer.file("answer.mlirbc")));
  await vscode.dirtyTab.waitFor();
  await vscode.line("arith.constant oops").waitFor();
  await vscode.waitForErrors(1);
});

test("Save As writes text or bytecode, by the name", async () => {
  await openCopy("original.mlirbc");
  for (const name of ["as-text.mlir", "as-bytes.mlirbc"]) {
    await vscode.page.keyboard.press("F1");
    await vscode.choose(">File: Save As...", "Save As");
    await vscode.page.locator(".quick-input-list .monaco-list-row", { hasText: "answer.mlirbc" }).waitFor();
    await vscode.page.locator(".quick-input-box input").fill(codeServer.file(name));
    await vscode.page.keyboard.press("Enter");
    await vscode.tab(name).waitFor();
  }
  assert.match(fs.readFileSync(codeServer.file("as-text.mlir"), "utf8"), /^module.*arith\.constant 42/s);
  assert.match(fs.readFileSync(codeServer.file("as-bytes.mlirbc"), "latin1"), /^ML\xefR.*answer/s);
});

test("the text follows the file on disk", async () => {
  const file = await openCopy("rebuilt.mlirbc");
  const renamed = fs.readFileSync(file, "latin1").replace("answer", "rebuil");
  fs.writeFileSync(file, renamed, "latin1");
  await vscode.line("func.func @rebuil").waitFor();
});

test("damaged bytecode is reported, and leaves no tab", async () => {
  fs.writeFileSync(
    codeServer.file("damaged.mlirbc"),
    fs.readFileSync(codeServer.file("answer.mlirbc")).subarray(0, 40),
  );
  await vscode.quickOpen(codeServer.file("damaged.mlirbc"));
  await vscode.notification("Cannot open damaged.mlirbc").waitFor();
  await vscode.tab("damaged.mlirbc").waitFor({ state: "detached" });
});
