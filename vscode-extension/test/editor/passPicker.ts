// Completion, documentation and problems in the pass picker.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPicker, pickPasses, previewPasses, waitForFirstDiff } from "./stepActions";
import { vscode } from "./trustedWindow";

const typedText = () => vscode.page.locator(".quick-input-box input").inputValue();

test("flags pasted from a shell run as steps", async () => {
  await previewPasses("passes.mlir", '--cse \\ --canonicalize="max-iterations=2"');
  await vscode.step("1. cse").waitFor();
  await vscode.step("2. canonicalize").waitFor();
  await waitForFirstDiff();
});

test("the picker completes and documents passes and their options", async () => {
  await vscode.openFile("passes.mlir");
  await openPicker("Preview Passes on This File...");
  await vscode.filter("cse,canonicali");
  const pass = vscode.row("Canonicalize operations").and(vscode.page.locator(".focused"));
  await vscode.clickAtOnce(pass.getByRole("button", { name: "Show documentation" }));
  await vscode.line(/^\*\*`canonicalize`/).waitFor();
  await vscode.clickAtOnce(pass);
  await vscode.row(/cse,canonicalize\s*as typed/).waitFor();

  await vscode.page.locator(".quick-input-box input:focus").waitFor();
  await vscode.page.keyboard.type("{max-it");
  await vscode.row(/max-it\s*as typed/).waitFor();
  await vscode
    .row(/^max-iterations.*Max\. iterations/)
    .and(vscode.page.locator(".focused"))
    .waitFor();
  await vscode.page.keyboard.press("Enter");
  await vscode.row(/\{max-iterations=?\s*as typed/).waitFor();
});

test("a wrong pipeline is explained as it is typed, and kept for mending", async () => {
  await vscode.openFile("passes.mlir");
  await openPicker("Preview Passes on This File...");
  await vscode.filter("canonicalise,cse");
  await vscode.row(/'canonicalise'.*'canonicalize'/).waitFor();
  await vscode.screenshot("picker-problem");
  await vscode.clickRow("as typed");
  await vscode.answer("'canonicalise'", "Edit Pipeline");
  await vscode.row("as typed").waitFor();
  assert.equal(await typedText(), "canonicalise,cse");
  await pickPasses("canonicalize,cse");
  await waitForFirstDiff();
});
