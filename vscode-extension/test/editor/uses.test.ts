// From a project's op to its C++ and its tests.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { buildTool } from "./builtTool";
import { useWindow } from "./window";

const { codeServer, vscode } = useWindow({ workspace: "test/editor/acme" }, "sums.mlir");

async function goToOp(): Promise<void> {
  await vscode.openFile("test/invalid.mlir");
  await vscode.goTo(5, 14);
}

/** It is mlir-opt, so it reads only the generic form of `acme.rotate`. */
async function useTool(): Promise<void> {
  buildTool(codeServer.file("build/bin/acme-opt"));
  await vscode.setSettings({ "mlird.optTool": "build/bin/acme-opt", "mlird.litToolFolders": ["build/bin"] });
}

/** Its arrival redraws the lines of the preview. */
async function waitForVerdict(): Promise<void> {
  await vscode.waitForDiff("modified", "(@sums):");
}

async function followPattern(name: string): Promise<void> {
  const link = vscode.page.locator(".editor.modified .detected-link", { hasText: name }).first();
  await link.click({ modifiers: ["Control"] });
}

test("the implementation is listed by role, and a pick opens it", async () => {
  await goToOp();
  await vscode.startCommand("MLIR: Show Implementation");
  await vscode.row(/folder.*Acme\.cpp:13/).waitFor();
  await vscode.row(/pattern.*MergeRotations.*Acme\.cpp:15/).waitFor();
  await vscode.clickRow(/verifier.*Acme\.cpp:7/);
  await vscode.waitForFocus("Acme.cpp");
  await vscode.cursorStatus("Ln 7,").waitFor();
});

test("an excluded file is not searched", async () => {
  await vscode.setSettings({ "mlird.exclude": ["*.cpp"] });
  await goToOp();
  await vscode.runCommand("MLIR: Show Implementation");
  await vscode.notification("No implementation of acme.rotate").waitFor();
});

test("off a name, the command says where it works", async () => {
  await vscode.openFile("test/invalid.mlir");
  await vscode.goTo(2, 1);
  await vscode.runCommand("MLIR: Show Examples");
  await vscode.notification("Put the cursor on the name of an op").waitFor();
});

test("an example shows the op's text, and a pick opens it", async () => {
  await goToOp();
  await vscode.startCommand("MLIR: Show Examples");
  await vscode.clickRow(/amount = 16.*test\/rotate\.mlir:6/);
  await vscode.waitForFocus("rotate.mlir");
  await vscode.cursorStatus("Ln 6,").waitFor();
});

test("ops are completed in a CHECK line as their dialect is typed", async () => {
  await vscode.openFile("test/rotate.mlir");
  await vscode.typeAt(3, 1, "// CHECK: acme.");
  await vscode.page.locator(".suggest-widget.visible .monaco-list-row", { hasText: "Rotates the bits" }).waitFor();
  await vscode.page.keyboard.type("ro");
  await vscode.page.locator(".suggest-widget.visible .monaco-list-row.focused", { hasText: "acme.rotate" }).waitFor();
  await vscode.page.keyboard.press("Tab");
  await vscode.page.keyboard.type(", done");
  await vscode.line("// CHECK: acme.rotate, done").waitFor();
});

test("each rewrite of a canonicalization is a step", async () => {
  await vscode.openFile("sums.mlir");
  await vscode.goTo(1, 1);
  await vscode.runCommand("MLIR: Step Through Rewrites");
  await waitForVerdict();
  await vscode.clickAtOnce(vscode.step(/1\. .*is rewritten by.*AddIAddConstant/));
  await vscode.waitForDiff("modified", "Step 1:");
  await vscode.page.getByText("Preview: rewrites of the op on line 1 (sums.mlir).").first().waitFor();
  await vscode.screenshot("rewrites");
});

test("a pattern in a preview's notes leads to its class, if the workspace has it", async () => {
  await vscode.openFile("sums.mlir");
  await vscode.runCommand("MLIR: Preview Canonicalization");
  await waitForVerdict();
  await followPattern("SubIRHSSubConstantRHS");
  await vscode.notification("The class SubIRHSSubConstantRHS is not in the workspace").waitFor();

  await followPattern("AddIAddConstant");
  await vscode.waitForFocus("Acme.cpp");
  await vscode.cursorStatus("Ln 23,").waitFor();
  await vscode.waitForDiff("modified", "AddIAddConstant");
});

test("the tests that use an op get their verdicts in the Testing view, and no others", async () => {
  fs.writeFileSync(codeServer.file("test/other.mlir"), "// RUN: acme-opt %s\n");
  await useTool();
  await goToOp();
  await vscode.runCommand("MLIR: Run Tests That Use This");
  const summary = vscode.page.locator(".test-explorer .result-summary", { hasText: "1/2" });
  await summary.locator(".codicon-testing-failed-icon").waitFor();
});

test("with no debugger extension, the Debug lens gives a gdb command to copy", async () => {
  await useTool();
  await vscode.openFile("test/rotate.mlir");
  await vscode.codeLens("Debug").click();
  await vscode.answer("gdb --cd=", "Copy Command");
  await vscode.page.locator(".statusbar-item", { hasText: "Copied the command" }).waitFor();
  assert.match(
    await vscode.clipboard(),
    /^gdb --cd=\S+\/test --args \S+\/build\/bin\/acme-opt \S+\/test\/rotate\.mlir --allow/,
  );
});
