// A window of two folders, each with its own settings.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { useWindow } from "./window";

const { codeServer, vscode } = useWindow(
  { workspace: "test/editor/multi-root", workspaceFile: "both.code-workspace" },
  "first.mlir",
);

test("each folder has its own chip, and its own tool under ${workspaceFolder}", async () => {
  await vscode.chip("gfx942 (setting)").waitFor();
  await vscode.waitForMark(".squiggly-error", "acme.forbidden");

  await vscode.openFile("second/second.mlir");
  await vscode.chip("gfx1100 (setting)").waitFor();
  await vscode.waitForMark(".squiggly-info", "acme.forbidden");
  assert.equal(await vscode.squiggle.count(), 0);
});

test("the picker writes to the file's folder, and unsetting uncovers the workspace's chip", async () => {
  await vscode.setSettings({ "mlird.chip": "gfx950" });
  await vscode.openFile("second/second.mlir");
  await vscode.chip("gfx1100").click();
  await vscode.pick("gfx90a");
  await vscode.chip("gfx90a (setting)").waitFor();
  assert.equal(codeServer.folderSettings("second")["mlird.chip"], "gfx90a");
  assert.equal(codeServer.folderSettings("first")["mlird.chip"], "gfx942");

  await vscode.chip("gfx90a").click();
  await vscode.pick("Unset");
  await vscode.chip("gfx950 (setting)").waitFor();
});

test("a change to a folder's settings reaches the running server, which expands ~", async () => {
  await vscode.openFile("second/second.mlir");
  await vscode.waitForMark(".squiggly-info", "acme.forbidden");
  // The workspace is in the home folder of code-server.
  const settings = { "mlird.optTool": "~/workspace/first/acme-opt" };
  fs.writeFileSync(codeServer.file("second/.vscode/settings.json"), JSON.stringify(settings));
  await vscode.waitForProblem("acme forbids this op");
});
