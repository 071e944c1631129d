// Lowering to LLVM, and the passes that lower an op.

import assert from "node:assert/strict";
import { test } from "node:test";
import { waitForFirstDiff } from "./stepActions";
import { vscode } from "./trustedWindow";

test("a lowering ends in LLVM IR that leads to the source, and can be copied", async () => {
  await vscode.openFile("passes.mlir");
  await vscode.goTo(3, 5);
  await vscode.runCommand("MLIR: Lower to LLVM");
  await vscode.waitForDiff("modified", "lower @squares to LLVM");
  await vscode.clickAtOnce(vscode.step("LLVM IR"));
  await vscode.line("; Preview: lower @squares").waitFor();
  await vscode.line(/=\sadd\si32/).click({ position: { x: 60, y: 5 } });
  await vscode.waitForMark(".view-overlays [class*=TextEditorDecorationType]", "arith.addi");
  await vscode.screenshot("llvm-ir");
  await vscode.clickAtOnce(vscode.step("assembly"));
  await vscode.line("# Preview: lower @squares").waitFor();

  await vscode.runCommand("MLIR: Copy as RUN Line");
  await vscode.page.locator(".statusbar-item", { hasText: "Copied the RUN line" }).waitFor();
  assert.match(await vscode.clipboard(), /RUN:.*to-llvm/);
});

test("a pass that lowers an op opens as steps", async () => {
  await vscode.openFile("run.mlir");
  await vscode.goTo(4, 14);
  await vscode.startCommand("MLIR: Which Pass Lowers This Op?");
  await vscode.row(/convert-scf-to-cf.*Makes/).waitFor();
  await vscode.screenshot("which-pass");
  await vscode.clickRow("convert-scf-to-cf");
  await waitForFirstDiff();
  await vscode.step(/1\. convert-scf-to-cf.*@sum_of_squares/).waitFor();
});
