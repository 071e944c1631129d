// Running a function, and checking passes by running it.

import { test } from "node:test";
import { openPicker, pickPasses, waitForFirstDiff } from "./stepActions";
import { vscode } from "./trustedWindow";

function runStatus(text: string) {
  return vscode.page.locator('[id="mlird.mlird.run"]', { hasText: text });
}

/** A label is the content of a pseudo-element, which no locator sees. */
async function waitForLabel(code: string, label: string): Promise<void> {
  await vscode.page.waitForFunction(
    ({ code, label }) =>
      [...document.querySelectorAll(".view-line")]
        .filter((line) => line.textContent?.replaceAll("\u00a0", " ").includes(code))
        .flatMap((line) => [...line.querySelectorAll("span")])
        .some((span) => getComputedStyle(span, "::after").content.includes(label)),
    { code, label },
  );
}

test("a run shows each value beside its op, and follows edits until it is stopped", async () => {
  await vscode.openFile("run.mlir");
  await vscode.codeLens(/^Run$/).click();
  await vscode.clickAtOnce(vscode.row("Enter them"));
  await vscode.page.locator(".quick-input-title", { hasText: "%n: i32" }).waitFor();
  await vscode.filter("many");
  await vscode.page.locator(".quick-input-box .monaco-inputbox.error").waitFor();
  await vscode.filter("10");
  await vscode.page.locator(".quick-input-box .monaco-inputbox.error").waitFor({ state: "detached" });
  await vscode.page.keyboard.press("Enter");
  await waitForLabel("arith.muli", "%square = 0, 1, 4");
  await waitForLabel("}", "returns 285");
  await vscode.screenshot("run");
  await vscode.showHoverAt(5, 7);
  await vscode.hover.filter({ hasText: /64[\s\S]*81/ }).waitFor();
  await vscode.page.keyboard.press("Escape");

  await vscode.typeAt(1, 1, "\n");
  await vscode.typeAt(4, 26, "x");
  await runStatus("out of date").waitFor();
  await waitForLabel("arith.muli", "%square = 0, 1, 4");
  await vscode.page.keyboard.press("Shift+Home");
  await vscode.page.keyboard.insertText("%one = arith.constant 3");
  await waitForLabel("}", "returns 126");

  await runStatus("@sum_of_squares").click();
  await runStatus("").waitFor({ state: "hidden" });
  // The arguments are remembered.
  await vscode.runCommand("MLIR: Run Function");
  await runStatus("@sum_of_squares").waitFor();
  await waitForLabel("}", "returns 126");
});

test("the first pass that changes the outcome is marked, until an edit", async () => {
  await vscode.openFile("run.mlir");
  await vscode.goTo(21, 5);
  await openPicker("Preview Passes on This Function...");
  await pickPasses("cse,convert-arith-to-llvm{index-bitwidth=32}");
  await waitForFirstDiff();
  await vscode.clickAtOnce(vscode.page.getByRole("button", { name: "Check Passes by Running" }));
  const dialog = vscode.page.locator(".monaco-dialog-box", { hasText: /changes the outcome of @wide.*8589934602/s });
  await dialog.waitFor();
  await vscode.screenshot("differs");
  await dialog.getByRole("button", { name: "OK" }).click();
  await vscode.step(/1\. cse.*no change/).waitFor();
  await vscode.step(/2\. convert-arith.*differs/).waitFor();
  await vscode.screenshot("verdicts");

  await vscode.focusSource("run.mlir");
  await vscode.typeAt(1, 1, "\n");
  await vscode.step("differs").waitFor({ state: "detached" });
});

test("the Lanes panel shows the values of a run", async () => {
  await vscode.openFile("wave.mlir");
  await vscode.goTo(7, 20);
  await vscode.runCommand("MLIR: Run Function");
  await runStatus("@swap").waitFor();
  await vscode.runCommand("MLIR: Show Lanes");
  await vscode.lanesPanel('.result[data-lane="62"]', /^630$/).waitFor();
  await vscode.lanesPanel('.source[data-lane="62"]', /^620$/).waitFor();
  await vscode.screenshot("lane-values");
  await vscode.runCommand("MLIR: Stop Showing Values");
  await vscode.lanesPanel('.result[data-lane="62"]', /^63$/).waitFor();
});
