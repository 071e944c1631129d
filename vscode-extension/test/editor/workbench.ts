import * as path from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import which from "which";
import type { CodeServer } from "./codeServer";

export async function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: await which("chromium"),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  });
}

/** A VS Code window, driven as a user would. Each step waits for its effect, so no test sleeps or tries twice. */
export class Workbench {
  /** Set by `open`. */
  page!: Page;
  private settingsWritten = 0;

  constructor(private readonly codeServer: CodeServer) {}

  /** Opens the workspace at `address` and one of its files, and waits for the server if that is MLIR. */
  async open(browser: Browser, address: string, file: string): Promise<void> {
    this.page = await browser.newPage({
      viewport: { width: 1440, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await this.page.goto(address);
    await this.clickAtOnce(this.page.getByRole("treeitem", { name: file }));
    if (file.endsWith(".log")) await this.tab(file).waitFor();
    else await this.serverStatus("ready").waitFor();
    await this.waitForFileWatcher();
    await this.hide(".part.sidebar", "View: Toggle Primary Side Bar Visibility");
  }

  /** Replaces the workspace's settings, and waits until the window has read them, which shows in its title. */
  async setSettings(values: object): Promise<void> {
    const title = `settings ${++this.settingsWritten}.`;
    this.codeServer.writeWorkspaceSettings({ ...values, "window.title": title });
    await this.page.waitForFunction((expected) => document.title.includes(expected), title);
  }

  /** `title` is the command's whole label, with its category. */
  async runCommand(title: string): Promise<void> {
    await this.startCommand(title);
    await this.quickInput.waitFor({ state: "hidden" });
  }

  /** For a command that opens a quick pick of its own, so that the palette may never be seen to close. */
  async startCommand(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.filter(`>${title}`);
    // Until the filter marks its matches, the rows are those of the whole list, and about to move.
    await this.clickAtOnce(this.rowLabelled(title).filter({ has: this.page.locator(".highlight") }));
  }

  /** For what VS Code may redraw at any time. A real click is lost if that happens between its press and its release. */
  async clickAtOnce(target: Locator): Promise<void> {
    await target.filter({ visible: true }).first().dispatchEvent("click");
  }

  /** A row of the Explorer, which this shows. */
  async explorerRow(name: string | RegExp): Promise<Locator> {
    await this.runCommand("File: Focus on Files Explorer");
    return this.page.locator(".explorer-folders-view").getByRole("treeitem", { name, exact: true });
  }

  /** The menu opens some time after the click, and at first ignores the mouse's buttons. So this chooses by key. */
  async chooseFromContextMenu(row: Locator, label: string): Promise<void> {
    await row.click({ button: "right", position: { x: 60, y: 10 } });
    const item = this.page.locator(".monaco-menu .action-item", { hasText: label });
    await item.hover();
    await item.and(this.page.locator(".focused")).waitFor();
    await this.page.keyboard.press("Enter");
    await item.waitFor({ state: "detached" });
  }

  /** Goes by the whole path, since Quick Open caches the workspace's names and ranks them by earlier use. */
  async quickOpen(file: string): Promise<void> {
    await this.page.keyboard.press("Control+P");
    // Until the filter applies, the first row may be a preview whose title has the file's name.
    await this.accept(this.codeServer.file(file), this.rowLabelled(path.basename(file)));
  }

  async openFile(file: string): Promise<void> {
    await this.quickOpen(file);
    await this.waitForFocus(file);
  }

  /** Waits until keys go to an editor of the file. */
  async waitForFocus(file: string): Promise<void> {
    const name = path.basename(file);
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"] .view-line`).first().waitFor();
  }

  /** Returns to a source whose preview has opened next to it. */
  async focusSource(file: string): Promise<void> {
    await this.runCommand("View: Focus First Editor Group");
    await this.waitForFocus(file);
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+G");
    await this.accept(`:${line}:${column}`, this.row(`line ${line}`));
    await this.cursorStatus(new RegExp(`Ln ${line}, Col ${column}\\b`)).waitFor();
    await this.focusedEditor.waitFor();
    // The editor draws the cursor, and scrolls to it, a frame later than the status bar shows it.
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** Types key by key at a position, counted from 1. */
  async typeAt(line: number, column: number, text: string): Promise<void> {
    await this.goTo(line, column);
    await this.page.keyboard.type(text);
  }

  async showHoverAt(line: number, column: number): Promise<void> {
    await this.goTo(line, column);
    await this.page.keyboard.press("Control+K");
    await this.page.keyboard.press("Control+I");
  }

  /** For a file that has just been opened: an edit would overtake the request, and leave the menu empty. */
  runRefactoringAt(line: number, column: number, title: string | RegExp): Promise<void> {
    return this.runActionAt(line, column, "Refactor...", title);
  }

  runQuickFixAt(line: number, column: number, title: string | RegExp): Promise<void> {
    return this.runActionAt(line, column, "Quick Fix...", title);
  }

  /** Opens an untitled file in a language. */
  async newFile(language: string): Promise<void> {
    await this.runCommand("File: New Untitled Text File");
    await this.focusedEditor.waitFor();
    const mode = this.page.locator('[id="status.editor.mode"]');
    await mode.click();
    await this.pick(language);
    await mode.filter({ hasText: language }).waitFor();
    await this.focusedEditor.waitFor();
  }

  /** Leaves nothing that the next test could take for its own: no edit, editor, step, setting or problem. */
  async reset(): Promise<void> {
    await this.page.keyboard.press("Escape");
    // A hidden step tree would keep its rows, and run its passes on the next test's edits.
    await this.hide(".activitybar .action-label[aria-label^='MLIR']", "MLIR: Close Steps");
    await this.hide(".part.sidebar", "View: Toggle Primary Side Bar Visibility");
    await this.hide(".part.panel", "View: Toggle Panel Visibility");
    await this.closeEditors();
    if (Object.keys(this.codeServer.workspaceSettings()).some((key) => key !== "window.title")) {
      await this.setSettings({});
    }
    await this.serverStatus("ready").waitFor();
    await this.page.locator('[id="status.problems"][aria-label*="No Problems"]').waitFor();
    await this.hide(".notifications-toasts.visible", "Notifications: Clear All Notifications");
    // A mouse at rest over an editor or a button brings up hovers.
    await this.page.mouse.move(0, 0);
  }

  /** Saves the active editor, which must have been edited. */
  async save(): Promise<void> {
    await this.dirtyTab.waitFor();
    await this.page.keyboard.press("Control+S");
    await this.dirtyTab.waitFor({ state: "detached" });
  }

  /** Discards all edits. */
  async closeEditors(): Promise<void> {
    const tabs = this.tab("");
    for (let open = await tabs.count(); open > 0; open = await tabs.count()) {
      // VS Code restores the cursor when a file is opened again, and a `goTo` that moves nothing brings no light bulb.
      await this.runCommand("View: Focus Active Editor Group");
      await this.page.keyboard.press("Control+Home");
      await this.runCommand("View: Revert and Close Editor");
      await tabs.nth(open - 1).waitFor({ state: "detached" });
    }
  }

  cursorStatus(text: string | RegExp): Locator {
    return this.page.locator('[id="status.editor.selection"]', { hasText: text });
  }

  serverStatus(status: string): Locator {
    return this.page.locator(".statusbar-item", { hasText: `mlird: ${status}` });
  }

  chip(text: string): Locator {
    return this.page.locator('[id="mlird.mlird.chip"]', { hasText: text });
  }

  judge(label: string | RegExp, icon: "verified-filled" | "unverified" | "loading"): Locator {
    return this.page.locator('[id="mlird.mlird.judge"]', {
      hasText: label,
      has: this.page.locator(`.codicon-${icon}`),
    });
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
    await this.page.locator(`[id="status.problems"][aria-label*='Errors: ${count}']`).waitFor();
  }

  /** Looks in the Problems view, which follows the server. The first error to show may be of a half-typed word. */
  async waitForProblem(message: string): Promise<void> {
    await this.runCommand("Problems: Focus on Problems View");
    await this.page.locator(".markers-panel .monaco-list-row", { hasText: message }).first().waitFor();
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  /** Clicks a button of a notification, which VS Code redraws with each report of progress. */
  async answer(notification: string | RegExp, button: string): Promise<void> {
    await this.clickAtOnce(this.notification(notification).getByRole("button", { name: button }));
  }

  /** Opens the list of all notifications, which also has those whose toasts have timed out. */
  async showNotifications(): Promise<Locator> {
    await this.runCommand("Notifications: Show Notifications");
    return this.page.locator(".notifications-center .notification-list-item");
  }

  /** On the page that a notification's Trust button opens. */
  async grantTrust(): Promise<void> {
    await this.page.locator(".workspace-trust-editor").getByRole("button", { name: "Trust", exact: true }).click();
  }

  codeLens(title: string | RegExp): Locator {
    return this.page.locator(".codelens-decoration a", { hasText: title }).first();
  }

  /** Waits until the first line that a decoration covers has the text. */
  async waitForMark(decoration: string, text: string): Promise<void> {
    await this.page.waitForFunction(
      ({ decoration, text }) => {
        const mark = document.querySelector(decoration);
        const lines = [...(mark?.closest(".monaco-editor")?.querySelectorAll<HTMLElement>(".view-line") ?? [])];
        const marked = lines.find((line) => line.style.top === mark?.parentElement?.style.top);
        return marked?.textContent?.replaceAll("\u00a0", " ").includes(text);
      },
      { decoration, text },
    );
  }

  step(text: string | RegExp): Locator {
    return this.viewRow("Steps", text);
  }

  historyEntry(text: string | RegExp): Locator {
    return this.viewRow("Op History", text);
  }

  lanesPanel(selector: string, hasText?: string | RegExp): Locator {
    return this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame").locator(selector, { hasText });
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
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

  /** Types into the quick pick, once it is open. */
  async filter(input: string): Promise<void> {
    await this.quickInput.locator(".quick-input-box input").fill(input);
  }

  /** A row of the quick pick. */
  row(text: string | RegExp): Locator {
    return this.quickInput.locator(".monaco-list-row", { hasText: text });
  }

  /** Clicks the first row with the text, and waits for the quick pick to close. */
  async clickRow(text: string | RegExp): Promise<void> {
    await this.clickAtOnce(this.row(text));
    await this.quickInput.waitFor({ state: "hidden" });
  }

  /** Chooses from a quick pick whose rows do not depend on what is typed. */
  async pick(label: string): Promise<void> {
    await this.filter(label);
    await this.clickRow(label);
  }

  private get quickInput(): Locator {
    return this.page.locator(".quick-input-widget");
  }

  private viewRow(view: string, text: string | RegExp): Locator {
    return this.page.locator(`.sidebar .monaco-list[aria-label*="${view}"] .monaco-list-row`, { hasText: text });
  }

  private rowLabelled(label: string): Locator {
    return this.row(label).filter({ has: this.page.getByText(label, { exact: true }) });
  }

  private get focusedEditor(): Locator {
    return this.page.locator(".part.editor .monaco-editor.focused");
  }

  /** Takes the best match by key, since late results replace the rows. */
  private async accept(input: string, row: Locator): Promise<void> {
    await this.filter(input);
    await row.and(this.page.locator(".focused")).waitFor();
    await this.page.keyboard.press("Enter");
    await this.quickInput.waitFor({ state: "hidden" });
  }

  private async runActionAt(line: number, column: number, menu: string, title: string | RegExp): Promise<void> {
    await this.goTo(line, column);
    await this.waitForLightBulb();
    await this.runCommand(menu);
    const action = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    // The menu ignores clicks until the mouse has moved over it.
    await action.hover({ force: true });
    await action.click();
  }

  private async hide(selector: string, command: string): Promise<void> {
    const part = this.page.locator(selector);
    if (!(await part.isVisible())) return;
    await this.runCommand(command);
    await part.waitFor({ state: "hidden" });
  }

  /**
   * A moment after the cursor moves, VS Code asks for the light bulb's actions, which cancels or voids those of a menu.
   * Until then the bulb of the last position stays, so this waits for one on the cursor's line or next to it.
   */
  private async waitForLightBulb(): Promise<void> {
    await this.page.waitForFunction(() => {
      const editor = document.querySelector(".part.editor .monaco-editor.focused");
      const cursor = editor?.querySelector(".cursor")?.getBoundingClientRect();
      return [...(editor?.querySelectorAll(".lightBulbWidget, [class*='codicon-gutter-lightbulb']") ?? [])].some(
        (bulb) =>
          cursor &&
          bulb.checkVisibility({ visibilityProperty: true }) &&
          Math.abs(bulb.getBoundingClientRect().top - cursor.top) < 2 * cursor.height,
      );
    });
  }

  /** The watcher starts late and gives no sign, and misses what is written before. So this writes until it is seen. */
  private async waitForFileWatcher(): Promise<void> {
    const probe = setInterval(() => this.codeServer.writeWorkspaceSettings(this.codeServer.workspaceSettings()), 1000);
    try {
      await this.setSettings({});
    } finally {
      clearInterval(probe);
    }
  }
}
