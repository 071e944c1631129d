// The status bar's word on who judges a file.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { buildTool } from "./builtTool";
import { codeServer, vscode } from "./trustedWindow";

/** Writes a project of one file, `FOLDER/FOLDER.mlir`, and opens that. */
async function openProject(folder: string, settings: object, text: string): Promise<void> {
  fs.writeFileSync(codeServer.file(`${folder}/.mlird.json`), JSON.stringify(settings));
  fs.writeFileSync(codeServer.file(`${folder}/${folder}.mlir`), text);
  await vscode.openFile(`${folder}/${folder}.mlir`);
}

test("the judge follows edits and the active editor", async () => {
  await vscode.openFile("passes.mlir");
  await vscode.judge(/MLIR \d+/, "verified-filled").waitFor();
  await vscode.typeAt(10, 21, '\n"acme.op"() : () -> ()');
  await vscode.judge(/MLIR \d+/, "unverified").waitFor();
  await vscode.openFile("swizzle.mlir");
  await vscode.judge(/MLIR \d+/, "verified-filled").waitFor();
  await vscode.openFile("fence.md");
  await vscode.judge("", "verified-filled").waitFor({ state: "hidden" });
});

test("a clean file is pending until its compiler has answered", async () => {
  const gate = codeServer.file("gated/open");
  const waitAtGate = `case "$*" in *--version* | *--help* | *--show-dialects* | *--list-passes*) ;;
    *) until [ -e "${gate}" ]; do sleep 0.1; done ;; esac`;
  buildTool(codeServer.file("gated/gated-opt"), waitAtGate);
  await openProject("gated", { optTool: "./gated-opt" }, "func.func private @f()\n");
  await vscode.judge("gated-opt", "loading").waitFor();
  fs.writeFileSync(gate, "");
  await vscode.judge("gated-opt", "verified-filled").waitFor();
});

test("a click on the judge offers the compiler that was found", async () => {
  buildTool(codeServer.file("found/build/bin/found-opt"));
  await openProject("found", { findCompiler: false }, '// RUN: found-opt %s\n"acme.op"() : () -> ()\n');
  await vscode.judge(/MLIR \d+/, "unverified").click();
  await vscode.clickRow("Check with found-opt");
  await vscode.page.locator('[id="mlird.mlird.judge"]', { hasText: "found-opt" }).waitFor();
  assert.match(fs.readFileSync(codeServer.file("found/.mlird.json"), "utf8"), /"optTool": "build\/bin\/found-opt"/);
});

test("a click on the judge leads to the settings", async () => {
  await vscode.openFile("passes.mlir");
  await vscode.judge(/MLIR \d+/, "verified-filled").click();
  await vscode.row("mlird.optTool").waitFor();
  assert.equal(await vscode.row("Check with").count(), 0);
  await vscode.clickRow("mlird.python");
  await vscode.page.locator('.settings-editor [data-key="mlird.python"]').waitFor();
});
