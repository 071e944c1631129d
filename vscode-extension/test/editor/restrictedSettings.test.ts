// A window that starts in Restricted Mode, where VS Code hides the tool of a folder's settings from the server.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { useWindow } from "./window";

const { codeServer, vscode } = useWindow(
  { workspace: "test/editor/multi-root", workspaceFile: "both.code-workspace", restricted: true },
  "first.mlir",
);

test("one message offers trust, and the tool of the settings runs only once it is given", async () => {
  const messages = (await vscode.showNotifications()).filter({ hasText: "mlird" });
  await messages.filter({ hasText: /In Restricted Mode.*acme-opt/ }).waitFor();
  await vscode.page.keyboard.press("Escape");
  await messages.first().waitFor({ state: "hidden" });

  // The server skips this tool itself, which brings no second message.
  fs.writeFileSync(codeServer.file("second/.mlird.json"), '{ "optTool": "../first/acme-opt" }');
  await vscode.openFile("second/second.mlir");
  await vscode.chip("gfx1100 (setting)").waitFor();
  await vscode.showNotifications();
  await messages.first().waitFor();
  assert.equal(await messages.count(), 1);
  assert.equal(fs.existsSync(codeServer.file("first/acme-opt.ran")), false);

  fs.rmSync(codeServer.file("second/.mlird.json"));
  // VS Code drops keys while it grants trust, so the file is opened before that.
  await vscode.openFile("first/first.mlir");
  await vscode.showNotifications();
  await vscode.clickAtOnce(messages.getByRole("button", { name: "Trust" }));
  await vscode.grantTrust();
  await vscode.waitForErrors(1);
  assert.equal(fs.existsSync(codeServer.file("first/acme-opt.ran")), true);
});
