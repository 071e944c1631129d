// The AMD assembly beside the source.

import assert from "node:assert/strict";
import { test } from "node:test";
import { vscode } from "./trustedWindow";

test("a kernel's assembly follows edits, and stays while the source is broken", async () => {
  await vscode.openFile("assembly.mlir");
  await vscode.goTo(5, 15);
  await vscode.runCommand("MLIR: Show AMD Assembly");
  await vscode.line(/;.*VGPR/).waitFor();
  // Only a token that the grammar colours is an element of its own.
  await vscode.line("swizzle(SWAP,1)").getByText("ds_swizzle_b32", { exact: true }).waitFor();
  assert.equal(await vscode.page.locator(".monaco-diff-editor").count(), 0);

  await vscode.typeAt(5, 48, "6");
  await vscode.line("swizzle(SWAP,16)").waitFor();
  await vscode.page.keyboard.type("(");
  await vscode.line("; Out of date").waitFor();
  await vscode.line("swizzle(SWAP,16)").waitFor();
});

test("a line of the assembly marks its source", async () => {
  await vscode.openFile("assembly.mlir");
  await vscode.goTo(5, 15);
  await vscode.runCommand("MLIR: Show AMD Assembly");
  await vscode.line("ds_swizzle_b32").click({ position: { x: 60, y: 5 } });
  await vscode.waitForMark(".view-overlays [class*=TextEditorDecorationType]", "amdgpu.swizzle_bitmode");
});

test("the code action asks for a chip when there is none, and the assembly follows the chip", async () => {
  await vscode.openFile("assembly.mlir");
  await vscode.runRefactoringAt(12, 15, /assembly/i);
  await vscode.page.getByPlaceholder("No chip is set").waitFor();
  await vscode.pick("gfx90a");
  await vscode.line("swizzle(SWAP,4)").waitFor();
  await vscode.line(/;.*gfx90a/).waitFor();
  assert.equal(await vscode.page.locator(".monaco-diff-editor").count(), 0);

  await vscode.chip("gfx90a").click();
  await vscode.pick("gfx1201");
  await vscode.line(/;.*gfx1201/).waitFor();
  await vscode.chip("gfx1201").click();
  await vscode.pick("Unset");
  await vscode.line("; Out of date: there is no chip").waitFor();
});
