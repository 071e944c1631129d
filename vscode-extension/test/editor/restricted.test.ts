// A window that starts in Restricted Mode, whose .mlird.json names a tool.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { useWindow } from "./window";

const { codeServer, vscode } = useWindow({ workspace: "test/editor/restricted", restricted: true }, "acme.mlir");

test("one message offers trust, and the project's tool runs only once it is given", async () => {
  await vscode.page.locator(".squiggly-info").first().waitFor({ state: "attached" });
  const messages = (await vscode.showNotifications()).filter({ hasText: "acme-opt" });
  await messages.filter({ hasText: "In Restricted Mode" }).waitFor();
  assert.equal(await messages.count(), 1);
  assert.equal(fs.existsSync(codeServer.file("acme-opt.ran")), false);
  await vscode.screenshot("restricted");

  await vscode.clickAtOnce(messages.getByRole("button", { name: "Trust" }));
  await vscode.grantTrust();
  await vscode.waitForErrors(1);
  assert.equal(fs.existsSync(codeServer.file("acme-opt.ran")), true);
  assert.equal(await vscode.page.locator(".notification-toast .codicon-error").count(), 0);
});
