// One VS Code window for all tests, since starting one takes longer than most of them.

import { after, afterEach, before } from "node:test";
import type { Browser } from "playwright-core";
import { CodeServer } from "./codeServer";
import { launchBrowser, Workbench } from "./workbench";

export const codeServer = new CodeServer();
let browser: Browser | undefined;
export let vscode: Workbench;

before(async () => {
  const address = await codeServer.start("../build/mlird.vsix", "test/editor/workspace");
  browser = await launchBrowser();
  vscode = new Workbench(
    await browser.newPage({
      viewport: { width: 1920, height: 720 },
      permissions: ["clipboard-read", "clipboard-write"],
    }),
  );
  await vscode.page.goto(address);
  await vscode.page.getByRole("treeitem", { name: "swizzle.mlir" }).click();
  await vscode.serverStatus("ready").waitFor();
  await vscode.runCommand("View: Toggle Primary Side Bar Visibility");
});

afterEach(async (context) => {
  await vscode.screenshot(context.name.replace(/\W+/g, "-"));
  await vscode.reset();
});

after(async () => {
  await browser?.close();
  await codeServer.stop();
});
