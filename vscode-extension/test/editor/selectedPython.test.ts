// A window that also has a stand-in for the Python extension.

import * as fs from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { packageStandIn } from "./standIn";
import { useWindow } from "./window";

const standIn = packageStandIn("python-extension");
const { codeServer, vscode } = useWindow({ workspace: "test/editor/workspace", extensions: [standIn] }, "passes.mlir");

test("the server asks about the bindings of an interpreter once it is selected", async () => {
  // The workspace is in the home folder of code-server. The server finds bindings by their files, and runs nothing.
  const bindings = "lib/python3.12/site-packages/acme_mlir";
  const files = ["ir.py", "passmanager.py", "dialects/_acme_ops_gen.py"].map((name) => `${bindings}/${name}`);
  for (const name of ["bin/python", ...files]) {
    const file = codeServer.file(`../chosen/${name}`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, "", { mode: 0o755 });
  }
  fs.writeFileSync(codeServer.file("bound.mlir"), '"acme.op"() : () -> ()\n');
  await vscode.openFile("bound.mlir");
  await vscode.judge(/MLIR \d+/, "unverified").waitFor();

  await vscode.runCommand("Python: Select Interpreter");
  await vscode.notification(/Check this project with acme_mlir .*chosen\/bin\/python/).waitFor();
});
