// A project's settings and its own tool.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { codeServer, vscode } from "./trustedWindow";

test("the tool of .mlird.json judges unsaved text", async () => {
  await vscode.openFile("tool/acme.mlir");
  await vscode.typeAt(2, 15, "\nacme.forbidden ");
  await vscode.waitForProblem("acme forbids this op");
  await vscode.waitForMark(".squiggly-error", "acme.forbidden");
});

test("the tool of a RUN line is offered, and then used", async () => {
  fs.mkdirSync(codeServer.file("offer/build/bin"), { recursive: true });
  fs.copyFileSync(codeServer.file("tool/acme-opt"), codeServer.file("offer/build/bin/acme-opt"));
  await vscode.openFile("offer/offered.mlir");
  await vscode.codeLens("Check with acme-opt").click();
  await vscode.waitForMark(".squiggly-error", "acme.forbidden");
  assert.match(fs.readFileSync(codeServer.file("offer/.mlird.json"), "utf8"), /"optTool": ".*acme-opt"/);
});

test("the editor's settings reach the running server", async () => {
  const dimmed = vscode.page.locator(".squiggly-inline-unnecessary").first();
  await vscode.openFile("swizzle.mlir");
  await vscode.typeAt(2, 56, "\n%unused = arith.constant 1 : i32 ");
  await dimmed.waitFor();
  await vscode.setSettings({ "mlird.silence": ["unused-result"] });
  await dimmed.waitFor({ state: "detached" });
  await vscode.setSettings({});
  await dimmed.waitFor();
});
