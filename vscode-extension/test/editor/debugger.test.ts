// A window that also has a stand-in for a C++ debugger extension.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { buildTool } from "./builtTool";
import { packageStandIn } from "./standIn";
import { useWindow } from "./window";

const standIn = packageStandIn("debugger-extension");
const { codeServer, vscode } = useWindow({ workspace: "test/editor/acme", extensions: [standIn] }, "sums.mlir");

test("the RUN line at the cursor goes to the debugger, with its arguments whole", async () => {
  buildTool(codeServer.file("build/bin/acme-opt"));
  await vscode.setSettings({ "mlird.optTool": "build/bin/acme-opt" });
  await vscode.openFile("test/rotate.mlir");
  await vscode.codeLens("Debug").waitFor();
  await vscode.goTo(2, 10);
  await vscode.runCommand("MLIR: Debug RUN Line");
  await vscode.notification("The stand-in debugs acme-opt").waitFor();

  // The workspace is in the home folder of code-server.
  const { program, cwd, args } = JSON.parse(fs.readFileSync(codeServer.file("../launch.json"), "utf8"));
  assert.equal(program, codeServer.file("build/bin/acme-opt"));
  assert.equal(cwd, codeServer.file("test"));
  assert.deepEqual(args, [
    codeServer.file("test/rotate.mlir"),
    "--allow-unregistered-dialect",
    "--pass-pipeline=builtin.module(cse, symbol-dce)",
    "--mlir-disable-threading",
  ]);
});
