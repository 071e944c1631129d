// What the tests of pipelines and dumps share.

import { vscode } from "./trustedWindow";

export const markInDiff = ".monaco-diff-editor .view-overlays [class*=TextEditorDecorationType]";

export async function previewPasses(file: string, input: string): Promise<void> {
  await vscode.openFile(file);
  await openPicker("Preview Passes on This File...");
  await pickPasses(input);
}

/** The extension adds a row for the typed text, which moves the others. */
export async function pickPasses(input: string, label = input): Promise<void> {
  await vscode.filter(input);
  await vscode.row("as typed").filter({ hasText: input }).waitFor();
  await vscode.clickRow(label);
}

/** The tree opens a diff by itself after it shows its rows. That changes the active group, or replaces another diff. */
export async function waitForFirstDiff(): Promise<void> {
  await vscode.diffLine("modified", "").waitFor();
}

export async function openPicker(command: string): Promise<void> {
  await vscode.startCommand(`MLIR: ${command}`);
  await vscode.page.locator(".quick-input-title", { hasText: "Preview passes on" }).waitFor();
}

export async function clickInDiff(side: "original" | "modified", text: string): Promise<void> {
  await vscode.diffLine(side, text).click({ position: { x: 60, y: 5 } });
  await vscode.page.locator(`.monaco-diff-editor .editor.${side} .monaco-editor.focused`).waitFor();
}

export async function closeSource(file: string): Promise<void> {
  await vscode.focusSource(file);
  await vscode.runCommand("View: Close Editor");
  await vscode.page.locator(`.tab[data-resource-name="${file}"]`).waitFor({ state: "detached" });
}
