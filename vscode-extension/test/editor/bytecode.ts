// .mlirbc files as text.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { codeServer, vscode } from "./trustedWindow";

async function openBytecode(name: string): Promise<void> {
  await vscode.openFile(name);
  // The custom editor that handed over closes its tab last, which can move the focus.
  await vscode.tab(name).nth(1).waitFor({ state: "detached" });
  await vscode.waitForFocus(name);
}

/** Opens a new copy of answer.mlirbc, and returns its path. */
async function openCopy(name: string): Promise<string> {
  fs.copyFileSync(codeServer.file("answer.mlirbc"), codeServer.file(name));
  await openBytecode(name);
  await vscode.line("arith.constant 42").waitFor();
  return codeServer.file(name);
}

/** By keyboard, since inlay hints can move the text under the mouse. */
async function replace42(text: string): Promise<void> {
  await vscode.goTo(3, 31);
  await vscode.page.keyboard.press("Control+D");
  await vscode.cursorStatus("(2 selected)").waitFor();
  await vscode.page.keyboard.type(text);
  await vscode.dirtyTab.waitFor();
}

test("bytecode opens as text with hover, and an edit is saved as bytecode", async () => {
  const file = await openCopy("saved.mlirbc");
  await vscode.showHoverAt(3, 25);
  await vscode.hover.filter({ hasText: /integer or floating point constant/i }).waitFor();
  await vscode.page.keyboard.press("Escape");

  await replace42("1234");
  await vscode.page.keyboard.press("Control+S");
  await vscode.dirtyTab.waitFor({ state: "detached" });
  assert.equal(fs.readFileSync(file, "latin1").slice(0, 4), "ML\xefR");
  fs.copyFileSync(file, codeServer.file("reread.mlirbc"));
  await vscode.closeEditors();
  await openBytecode("reread.mlirbc");
  await vscode.line("arith.constant 1234").waitFor();
});

test("a text with an error is not saved, and is kept", async () => {
  const file = await openCopy("refused.mlirbc");
  await replace42("oops ");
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
    await vscode.startCommand("File: Save As...");
    await vscode.row("answer.mlirbc").waitFor();
    await vscode.filter(codeServer.file(name));
    await vscode.page.keyboard.press("Enter");
    // The new editor takes the focus after its tab shows, which would close the next palette.
    await vscode.waitForFocus(name);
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
  await vscode.quickOpen("damaged.mlirbc");
  await vscode.notification("Cannot open damaged.mlirbc").waitFor();
  await vscode.tab("damaged.mlirbc").waitFor({ state: "detached" });
});
