// A virtual workspace, whose only folder is on no disk.

import { test } from "node:test";
import { packageStandIn } from "./standIn";
import { useWindow } from "./window";

const extensions = [packageStandIn("memory-extension")];
const { vscode } = useWindow(
  { workspace: "test/editor/virtual", workspaceFile: "memory.code-workspace", extensions },
  "virtual.mlir",
);

test("a file of a virtual workspace is verified, and has hovers", async () => {
  await vscode.waitForMark(".squiggly-error", "arith.addi");
  await vscode.runCommand("View: Focus Active Editor Group");
  await vscode.waitForFocus("virtual.mlir");
  await vscode.showHoverAt(2, 16);
  await vscode.hover.filter({ hasText: /integer addition/i }).waitFor();
});
