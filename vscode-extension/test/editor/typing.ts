// Typing, with suggestions, closing brackets and indentation as VS Code has them by default.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { codeServer, vscode } from "./trustedWindow";

const keyDelayMs = 50;

let filesMade = 0;

/** Returns the new file's path. */
async function openNewFile(text: string): Promise<string> {
  const name = `typed-${++filesMade}.mlir`;
  fs.writeFileSync(codeServer.file(name), text);
  await vscode.openFile(name);
  return codeServer.file(name);
}

/** Opens a function of `%x` and `%xs`, with the cursor in its empty body. */
async function openFunction(): Promise<string> {
  const file = await openNewFile("func.func @f(%x: i32, %xs: i32) {\n  \n}\n");
  await vscode.goTo(2, 3);
  return file;
}

function type(text: string): Promise<void> {
  return vscode.page.keyboard.type(text, { delay: keyDelayMs });
}

function press(key: string): Promise<void> {
  return vscode.page.keyboard.press(key, { delay: keyDelayMs });
}

/** The suggestion that Enter or Tab would take. */
function firstSuggestion(label: string): Locator {
  const row = vscode.page.locator(".suggest-widget.visible .monaco-list-row.focused");
  return row.locator(".label-name").filter({ hasText: new RegExp(`^${label.replaceAll(".", "\\.")}$`) });
}

async function savedText(file: string): Promise<string> {
  await vscode.save();
  return fs.readFileSync(file, "utf8");
}

/** The lines inside the function of `openFunction`. */
async function savedBody(file: string): Promise<string[]> {
  const lines = (await savedText(file)).split("\n").slice(1, -2);
  return lines.map((line) => line.trim());
}

/** Types every character but the indentation, and a `}` that the editor has already put on a line of its own. */
async function typeAsPerson(text: string): Promise<void> {
  const [first = "", ...rest] = text.split("\n").map((line) => line.trim());
  await type(first);
  for (const line of rest) {
    // Down would move in the list of suggestions, if one is open.
    if (line.startsWith("}")) for (const key of ["ArrowRight", "End"]) await press(key);
    else await press("Enter");
    await type(line.replace(/^}/, ""));
  }
}

for (const name of fs.readdirSync("test/editor/typed")) {
  test(`typing ${name} key by key gives its text`, async () => {
    const intended = fs.readFileSync(`test/editor/typed/${name}`, "utf8");
    const file = await openNewFile("");
    await typeAsPerson(intended);
    assert.equal(await savedText(file), intended);
  });
}

for (const [start, word] of [
  ["%a = arith.constant 0 : ", "index"],
  ["%a = arith.constant 0.0 : ", "f32"],
  ["%a = arith.constant 0 : ", "i4"],
  ["%a = arith.addi %xs, ", "%x"],
  ["", "gpu.barrier"],
  ["", "scf.yield"],
  ["", "return"],
] as const) {
  test(`Enter after the complete word ${word} breaks the line`, async () => {
    const file = await openFunction();
    await type(start + word);
    await firstSuggestion(word).waitFor();
    await type("\n// next");
    assert.deepEqual(await savedBody(file), [start + word, "// next"]);
  });
}

test("Enter and Tab complete a word that is not complete", async () => {
  const file = await openFunction();
  await type("gpu.barr");
  await firstSuggestion("gpu.barrier").waitFor();
  await type("\n\n%a = arith.constant 0 : ind");
  await firstSuggestion("index").waitFor();
  await press("Tab");
  assert.deepEqual(await savedBody(file), ["gpu.barrier", "%a = arith.constant 0 : index"]);
});

test("in a snippet, Tab moves on after a complete value, and completes any other word", async () => {
  const file = await openFunction();
  await type("%a = arith.muli");
  await firstSuggestion("arith.muli").waitFor();
  await press("Tab");
  for (const value of ["%x", "%xs"]) {
    await type(value);
    await firstSuggestion(value).waitFor();
    await press("Tab");
  }
  await type("inde");
  await firstSuggestion("index").waitFor();
  await press("Tab");
  assert.deepEqual(await savedBody(file), ["%a = arith.muli %x, %xs : index"]);
});

test("scf.for shows its documentation on request, and its snippet gives a loop", async () => {
  const file = await openFunction();
  await type("scf.for");
  await firstSuggestion("scf.for").waitFor();
  const details = vscode.page.locator(".suggest-details:visible");
  await press("Control+Space");
  await details.filter({ hasText: "induction variable" }).waitFor();
  await vscode.screenshot("suggestion-details");
  // VS Code would keep them open for the next test.
  await press("Control+Space");
  await details.waitFor({ state: "hidden" });
  await press("Tab");
  assert.match((await savedBody(file)).join("\n"), /^scf\.for %\w+ = %\w+ to %\w+ step %\w+ {\s*}$/);
});

test("a double click selects a name with its dashes, and no more", async () => {
  await openNewFile("// %c-1_i32 d0-1 %abc->x\n");
  for (const [column, word] of [
    [5, "%c-1_i32"],
    [14, "d0"],
    [9, "%c-1_i32"],
    [20, "%abc"],
    [17, "1"],
  ] as const) {
    await vscode.goTo(1, column);
    const cursor = await vscode.page.locator(".monaco-editor.focused .cursor").boundingBox();
    assert.ok(cursor);
    await vscode.page.mouse.dblclick(cursor.x, cursor.y + cursor.height / 2, { delay: keyDelayMs });
    await vscode.cursorStatus(`(${word.length} selected)`).waitFor();
    await press("Control+C");
    assert.equal(await vscode.clipboard(), word);
  }
});
