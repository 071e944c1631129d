// .mlirbc files as text.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { codeServer, vscode } from "./trustedWindow";

const bytecodeMagic = /^ML\xefR/;

function read(name: string): string {
  return fs.readFileSync(codeServer.file(name), "latin1");
}

async function openBytecode(name: string): Promise<void> {
  await vscode.quickOpen(name);
  await waitForText(name);
}

async function waitForText(file: string): Promise<void> {
  const name = path.basename(file);
  await vscode.page.locator(`.monaco-editor[data-uri^="mlird-bytecode:"][data-uri$="/${file}"]`).waitFor();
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

async function saveAs(name: string): Promise<void> {
  await vscode.startCommand("File: Save As...");
  await vscode.row("answer.mlirbc").waitFor();
  await vscode.filter(codeServer.file(name));
  await vscode.page.keyboard.press("Enter");
}

async function renameInExplorer(from: string, to: string): Promise<void> {
  await vscode.chooseFromContextMenu(await vscode.explorerRow(from), "Rename...");
  const input = vscode.page.locator(".explorer-folders-view input:focus");
  await input.fill(to);
  await input.press("Enter");
}

test("bytecode opens as text with hover, and an edit is saved as bytecode", async () => {
  const file = await openCopy("saved.mlirbc");
  await vscode.showHoverAt(3, 25);
  await vscode.hover.filter({ hasText: /integer or floating point constant/i }).waitFor();
  await vscode.page.keyboard.press("Escape");

  await replace42("1234");
  await vscode.save();
  assert.match(read("saved.mlirbc"), bytecodeMagic);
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
    await saveAs(name);
    // The new editor takes the focus after its tab shows, which would close the next palette.
    await vscode.waitForFocus(name);
  }
  assert.match(fs.readFileSync(codeServer.file("as-text.mlir"), "utf8"), /^module.*arith\.constant 42/s);
  assert.match(fs.readFileSync(codeServer.file("as-bytes.mlirbc"), "latin1"), /^ML\xefR.*answer/s);
});

test("Save As turns an ordinary document into bytecode, and the editor keeps its text", async () => {
  await vscode.openFile("swizzle.mlir");
  await vscode.typeAt(1, 1, "// a remark\n");
  await saveAs("from-text.mlirbc");
  await waitForText("from-text.mlirbc");
  assert.match(read("from-text.mlirbc"), /^ML\xefR.*swizzle_bitmode/s);
  await vscode.line("// a remark").waitFor();

  await vscode.typeAt(2, 12, "again_");
  await vscode.save();
  assert.match(read("from-text.mlirbc"), /^ML\xefR.*again_/s);
});

test("Save As keeps a text with an error, and says so; once mended, it is saved as bytecode", async () => {
  await vscode.openFile("swizzle.mlir");
  await vscode.typeAt(1, 1, "oops\n");
  await saveAs("unverified.mlirbc");
  await vscode.notification("unverified.mlirbc holds text, not bytecode").waitFor();
  await waitForText("unverified.mlirbc");
  await vscode.waitForErrors(1);
  assert.equal(read("unverified.mlirbc"), `oops\n${read("swizzle.mlir")}`);
  await vscode.screenshot("save-as-unverified");

  await vscode.typeAt(1, 1, "// ");
  await vscode.save();
  assert.match(read("unverified.mlirbc"), bytecodeMagic);
});

test("an open file follows a rename with its unsaved text, and a save leaves the old name gone", async () => {
  const old = await openCopy("before.mlirbc");
  await replace42("1234");
  await renameInExplorer("before.mlirbc", "after.mlirbc");
  await vscode.tab("before.mlirbc").waitFor({ state: "detached" });
  await vscode.tab("after.mlirbc").and(vscode.dirtyTab).waitFor();
  await vscode.runCommand("View: Focus Active Editor Group");
  await vscode.waitForFocus("after.mlirbc");
  await vscode.line("arith.constant 1234").waitFor();
  await vscode.save();
  assert.match(read("after.mlirbc"), bytecodeMagic);
  assert.notEqual(read("after.mlirbc"), read("answer.mlirbc"));
  assert.equal(fs.existsSync(old), false);
});

test("an open file follows the rename of its folder", async () => {
  fs.mkdirSync(codeServer.file("a-folder"));
  await openCopy("a-folder/inner.mlirbc");
  await renameInExplorer("a-folder", "b-folder");
  await vscode.page.locator('.monaco-editor[data-uri$="/b-folder/inner.mlirbc"]').waitFor();
  await vscode.tab("inner.mlirbc").nth(1).waitFor({ state: "detached" });
  await vscode.line("arith.constant 42").waitFor();
});

test("unsaved text outlives a rename to a name that is not bytecode's", async () => {
  await openCopy("backed-up.mlirbc");
  await replace42("1234");
  await renameInExplorer("backed-up.mlirbc", "backed-up.old");
  await vscode.tab("backed-up.mlirbc").waitFor({ state: "detached" });
  await vscode.page.locator('.monaco-editor[data-uri^="untitled:"]', { hasText: "arith.constant 1234" }).waitFor();
  assert.equal(read("backed-up.old"), read("answer.mlirbc"));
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
