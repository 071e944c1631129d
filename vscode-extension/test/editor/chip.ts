// The chip in the status bar, and its picker.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { codeServer, vscode } from "./trustedWindow";

test("the chip follows the cursor, and the picker sets and unsets it", async () => {
  await vscode.openFile("assembly.mlir");
  await vscode.goTo(12, 15);
  await vscode.chip("No chip").click();
  await vscode.pick("gfx90a");
  await vscode.chip("gfx90a (setting)").waitFor();
  assert.equal(codeServer.workspaceSettings()["mlird.chip"], "gfx90a");

  await vscode.goTo(5, 15);
  await vscode.chip("gfx942 (target)").click();
  await vscode.page.getByPlaceholder("#rocdl.target, which wins").waitFor();
  await vscode.pick("Unset");
  await vscode.goTo(12, 15);
  await vscode.chip("No chip").waitFor();
  assert.equal(codeServer.workspaceSettings()["mlird.chip"], undefined);
});

for (const chip of ["gfx1100:+wavefrontsize64", "gfx9-4-generic"]) {
  test(`the picker takes ${chip}, which is not marked and gives assembly`, async () => {
    await vscode.openFile("assembly.mlir");
    await vscode.goTo(12, 15);
    await vscode.chip("No chip").click();
    await vscode.pick(chip);
    await vscode.chip(`${chip} (setting)`).locator(".codicon-chip").waitFor();
    assert.equal(codeServer.workspaceSettings()["mlird.chip"], chip);
    await vscode.runCommand("MLIR: Show AMD Assembly");
    await vscode.line("swizzle(SWAP,4)").waitFor();

    await vscode.chip(chip).click();
    await vscode.row(chip).filter({ hasText: "in use" }).waitFor();
  });
}

test("a chip that does not exist is marked", async () => {
  await vscode.openFile("assembly.mlir");
  await vscode.typeAt(1, 49, "0");
  await vscode.chip("gfx9402 (target)").locator(".codicon-warning").waitFor();
});

test("a file with no GPU op shows a chip only if one is set", async () => {
  await vscode.openFile("chip/plain.mlir");
  await vscode.chip("gfx1100 (project)").waitFor();
  fs.writeFileSync(codeServer.file("chip/.mlird.json"), '{ "chip": "gfx950" }');
  await vscode.chip("gfx950 (project)").waitFor();
  await vscode.openFile("passes.mlir");
  await vscode.chip("").waitFor({ state: "hidden" });
});
