// A window that also has a stand-in for LLVM's extension.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { packageStandIn } from "./standIn";
import { useWindow } from "./window";

const standIn = packageStandIn("llvm-extension");
const { codeServer, vscode } = useWindow(
  { workspace: "test/editor/workspace", extensions: [standIn] },
  "assembly.mlir",
);

test("LLVM's extension is noticed once, when it has a server", async () => {
  const notice = vscode.notification("LLVM's MLIR extension also runs a server");
  assert.equal(await notice.count(), 0);
  await vscode.setSettings({ "mlir.server_path": "mlir-lsp-server" });
  await notice.getByRole("button", { name: "Show Extension" }).click();
  await vscode.page.locator(".extension-editor", { hasText: "Stands in for LLVM's extension" }).waitFor();

  await vscode.openFile("lit.mlir");
  await vscode.codeLens("Run test").waitFor();
  assert.equal(await notice.count(), 0);
});

test("its TableGen server gets a notice of its own", async () => {
  fs.writeFileSync(codeServer.file("Empty.td"), "");
  await vscode.setSettings({ "mlir.tablegen_server_path": "tblgen-lsp-server" });
  await vscode.openFile("Empty.td");
  await vscode.notification("LLVM's MLIR extension also runs a server").waitFor();
});

test("bytecode opens in our editor, although both claim it", async () => {
  await vscode.openFile("answer.mlirbc");
  await vscode.page.locator('.monaco-editor[data-uri^="mlird-bytecode:"]', { hasText: "arith.constant" }).waitFor();
});
