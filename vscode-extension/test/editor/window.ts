import { after, afterEach, before } from "node:test";
import type { Browser } from "playwright-core";
import { CodeServer, type Setup } from "./codeServer";
import { launchBrowser, Workbench } from "./workbench";

/** One VS Code window for all the tests of this process, since starting one takes longer than most of them. */
export function useWindow(setup: Setup, firstFile: string): { codeServer: CodeServer; vscode: Workbench } {
  const codeServer = new CodeServer();
  const vscode = new Workbench(codeServer);
  let browser: Browser | undefined;

  before(async () => {
    const address = await codeServer.start(setup);
    browser = await launchBrowser();
    await vscode.open(browser, address, firstFile);
  });

  afterEach(async (context) => {
    await vscode.screenshot(context.name.replace(/\W+/g, "-"));
    await vscode.reset();
  });

  after(async () => {
    await browser?.close();
    await codeServer.stop();
  });

  return { codeServer, vscode };
}
