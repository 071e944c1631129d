// A window that starts in Restricted Mode.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { useWindow } from "./window";

const { codeServer, vscode } = useWindow({ workspace: "test/editor/restricted", restricted: true }, "acme.mlir");

test("a project's tool runs only once the workspace is trusted", async () => {
  // The toast came with the window, and may have timed out by now.
  await vscode.runCommand("Notifications: Show Notifications");
  await vscode.page.locator(".notifications-center", { hasText: "skipped acme-opt" }).waitFor();
  await vscode.page.locator(".notifications-center").getByRole("button", { name: "Hide Notifications" }).click();
  await vscode.page.locator(".squiggly-info").first().waitFor({ state: "attached" });
  assert.equal(fs.existsSync(codeServer.file("acme-opt.ran")), false);

  await vscode.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).click();
  await vscode.page.locator(".workspace-trust-editor").getByRole("button", { name: "Trust", exact: true }).click();
  await vscode.waitForErrors(1);
  assert.equal(fs.existsSync(codeServer.file("acme-opt.ran")), true);
  assert.equal(await vscode.page.locator(".notification-toast .codicon-error").count(), 0);
});
