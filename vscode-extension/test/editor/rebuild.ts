// A preview that stays open while its compiler is rebuilt.

import * as fs from "node:fs";
import { test } from "node:test";
import { buildTool } from "./builtTool";
import { clickInDiff, previewPasses } from "./stepActions";
import { codeServer, vscode } from "./trustedWindow";

/** Makes the tool's `cse` canonicalize. */
const otherPass = `for argument; do shift; set -- "$@" "$(printf '%s\\n' "$argument" | sed 's/\\bcse\\b/canonicalize/')"; done`;

const compareButton = () => vscode.page.locator(".editor-actions").getByLabel("Compare with Previous Build");

/** Resolves to the tool's file. */
async function previewThroughTool(folder: string): Promise<string> {
  const tool = codeServer.file(`${folder}/acme-opt`);
  buildTool(tool);
  fs.writeFileSync(codeServer.file(`${folder}/.mlird.json`), '{ "optTool": "./acme-opt" }');
  fs.copyFileSync(codeServer.file("passes.mlir"), codeServer.file(`${folder}/${folder}.mlir`));
  await previewPasses(`${folder}/${folder}.mlir`, "cse");
  await vscode.waitForDiff("modified", "addi %square, %square");
  return tool;
}

test("a rebuild that changes a preview can be compared, and both results lead to the source", async () => {
  const tool = await previewThroughTool("changed");
  buildTool(tool, otherPass);
  await vscode.waitForDiff("modified", "new build of acme-opt changed");
  await vscode.screenshot("rebuilt");
  // Only the active editor group shows its buttons.
  await clickInDiff("modified", "func.func");
  await compareButton().click();
  await vscode.tab("current build").waitFor();
  await vscode.waitForDiff("original", "addi %square, %square");
  await vscode.waitForDiff("modified", "addi %square, %again");

  const mark = ".view-overlays [class*=TextEditorDecorationType]";
  await clickInDiff("original", "arith.constant");
  await vscode.waitForMark(mark, "%one = arith.constant");
  await clickInDiff("modified", "arith.addi");
  await vscode.waitForMark(mark, "%sum = arith.addi");
});

test("a rebuild that changes nothing says so, until the source is edited", async () => {
  const tool = await previewThroughTool("same");
  buildTool(tool, "# Another build.");
  await vscode.waitForDiff("modified", "new build of acme-opt gives");
  await vscode.runCommand("MLIR: Compare with Previous Build");
  await vscode.tab("current build").waitFor();

  await vscode.focusSource("same.mlir");
  await vscode.typeAt(2, 26, "0");
  await vscode.waitForDiff("original", "The previous build has no result");
  await vscode.waitForDiff("modified", "arith.constant 10");
  await vscode.diffLine("modified", "the new build").waitFor({ state: "detached" });
});
