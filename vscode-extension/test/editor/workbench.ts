import * as path from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import which from "which";

export async function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: await which("chromium"),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  });
}

/** A VS Code window, driven as a user would. Locators wait for their element, so no test sleeps. */
export class Workbench {
  /** Set by `open`. */
  page!: Page;

  /** Opens the workspace at `address` and one of its files, and waits for the server. */
  async open(browser: Browser, address: string, file: string): Promise<void> {
    this.page = await browser.newPage({
      viewport: { width: 1920, height: 720 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await this.page.goto(address);
    await this.page.getByRole("treeitem", { name: file }).click();
    await this.serverStatus("ready").waitFor();
    await this.runCommand("View: Toggle Primary Side Bar Visibility");
  }

  async runCommand(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.pick(`>${title}`, title);
  }

  /** A new file needs its whole path, since Quick Open caches the workspace's names. */
  async quickOpen(file: string): Promise<void> {
    await this.page.keyboard.press("Control+P");
    await this.pick(file, path.basename(file));
  }

  async openFile(file: string): Promise<void> {
    await this.quickOpen(file);
    const name = path.basename(file);
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"] .view-line`).first().waitFor();
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+G");
    await this.pick(`:${line}:${column}`, `line ${line}`);
  }

  /** Types key by key at a position, counted from 1. */
  async typeAt(line: number, column: number, text: string): Promise<void> {
    await this.goTo(line, column);
    await this.page.keyboard.type(text);
  }

  async runRefactoring(title: string | RegExp): Promise<void> {
    const action = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    // Once the cursor or the problems change, VS Code asks for actions for its light bulb. That cancels the menu's request.
    await this.page.locator(".monaco-editor.focused [class*='codicon-'][class*='light'][class*='bulb']").waitFor();
    for (let attempt = 1; ; attempt++) {
      await this.runCommand("Refactor...");
      try {
        await action.waitFor({ timeout: 5000 });
        break;
      } catch (error) {
        if (attempt === 3) throw error;
      }
    }
    // The menu ignores clicks until the mouse has moved over it.
    await action.hover({ force: true });
    await action.click();
  }

  async setLanguage(name: string): Promise<void> {
    await this.page.locator('[id="status.editor.mode"]').click();
    await this.pick(name);
  }

  /** Discards all edits and closes all editors. */
  async reset(): Promise<void> {
    await this.page.keyboard.press("Escape");
    if (await this.page.locator(".notification-toast").count()) await this.runCommand("Clear All Notifications");
    if (await this.page.locator(".part.sidebar").isVisible())
      await this.runCommand("Toggle Primary Side Bar Visibility");
    if (await this.page.locator(".part.panel").isVisible()) await this.runCommand("View: Toggle Panel Visibility");
    const tabs = this.page.locator(".tabs-container .tab");
    for (let open = await tabs.count(); open > 0; open--) {
      await this.runCommand("View: Revert and Close Editor");
      await tabs.nth(open - 1).waitFor({ state: "detached" });
    }
  }

  serverStatus(status: string): Locator {
    return this.page.locator(".statusbar-item", { hasText: `mlird: ${status}` });
  }

  chip(text: string): Locator {
    return this.page.locator('[id="mlird.mlird.chip"]', { hasText: text });
  }

  tab(name: string): Locator {
    return this.page.locator(".tabs-container .tab", { hasText: name });
  }

  get dirtyTab(): Locator {
    return this.page.locator(".tab.dirty");
  }

  /** A line of any visible editor. */
  line(text: string | RegExp): Locator {
    return this.page.locator(".part.editor .view-line", { hasText: text }).first();
  }

  async waitForErrors(count: number): Promise<void> {
    const errors = `[aria-label*='Errors: ${count}']`;
    await this.page.locator(`[id="status.problems"]${count ? errors : ":not([aria-label*='Errors'])"}`).waitFor();
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  codeLens(title: string): Locator {
    return this.page.locator(".codelens-decoration a", { hasText: title }).first();
  }

  /** The text of the first line that a decoration covers, once there is one. */
  async lineUnder(decoration: string): Promise<string> {
    const found = await this.page.waitForFunction((selector) => {
      const mark = document.querySelector(selector);
      const lines = [...(mark?.closest(".monaco-editor")?.querySelectorAll<HTMLElement>(".view-line") ?? [])];
      return lines.find((line) => line.style.top === mark?.parentElement?.style.top)?.textContent;
    }, decoration);
    return String(await found.jsonValue()).replaceAll("\u00a0", " ");
  }

  step(text: string | RegExp): Locator {
    return this.page.locator(".sidebar .customview-tree .monaco-list-row", { hasText: text });
  }

  get squiggle(): Locator {
    return this.page.locator(".squiggly-error").first();
  }

  get hover(): Locator {
    return this.page.locator(".monaco-hover:visible");
  }

  diffLine(side: "original" | "modified", text: string): Locator {
    return this.page.locator(`.monaco-diff-editor.side-by-side .editor.${side} .view-line`, { hasText: text }).first();
  }

  async waitForDiff(side: "original" | "modified", text: string): Promise<void> {
    await this.diffLine(side, text).waitFor();
  }

  /** Saves a screenshot if MLIRD_SCREENSHOTS names a folder. */
  async screenshot(name: string): Promise<void> {
    const folder = process.env.MLIRD_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: path.join(folder, `${name}.png`), animations: "disabled" });
  }

  /** Types into the open quick pick, and chooses the first row with the label. */
  async choose(input: string, label: string): Promise<void> {
    const widget = this.page.locator(".quick-input-widget");
    await widget.locator(".quick-input-box input").fill(input);
    await widget.locator(".monaco-list-row", { hasText: label }).first().click();
  }

  /** Chooses, and waits for the quick pick to close. */
  async pick(input: string, label = input): Promise<void> {
    await this.choose(input, label);
    await this.page.locator(".quick-input-widget").waitFor({ state: "hidden" });
  }
}
