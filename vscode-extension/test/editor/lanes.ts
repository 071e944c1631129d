// The Lanes panel.

import assert from "node:assert/strict";
import { test } from "node:test";
import { vscode } from "./trustedWindow";

const panel = vscode.lanesPanel.bind(vscode);

/** A lane of the result, once it shows `text`. */
function result(lane: number, text: string) {
  return panel(`.result[data-lane="${lane}"]`).filter({ has: panel("text").getByText(text, { exact: true }) });
}

async function showLanes(line: number): Promise<void> {
  await vscode.openFile("lanes.mlir");
  await vscode.goTo(line, 20);
  await vscode.clickAtOnce(vscode.page.getByRole("button", { name: "Show Lanes" }));
  await panel(".place", `lanes.mlir:${line}`).waitFor();
}

test("the lanes follow the cursor and edits", async () => {
  await showLanes(2);
  await result(6, "7").waitFor();
  await vscode.typeAt(2, 45, "6");
  await result(6, "22").waitFor();

  await vscode.goTo(4, 20);
  await result(1, "0").waitFor();
  await result(0, "∅").waitFor();
  await result(50, "=").waitFor();
  await panel(".legend", /gets zero.*keeps the old value/).waitFor();
  await result(5, "4").hover();
  await panel("[role=status]", "Lane 5 reads lane 4.").waitFor();
  assert.equal(await panel(".wire.lit").count(), 1);
});

test("the last op stays drawn while the cursor is elsewhere, in either wave size", async () => {
  await showLanes(2);
  await vscode.typeAt(1, 1, "\n\n");
  await panel(".place", "lanes.mlir:4").waitFor();
  await panel("button", "wave32").click();
  await result(63, "62").waitFor({ state: "detached" });
  assert.equal(await panel(".result").count(), 32);
  await panel("button", "auto").click();
  await result(63, "62").waitFor();

  await panel(".place").click();
  await vscode.cursorStatus("Ln 4,").waitFor();
  await vscode.waitForFocus("lanes.mlir");
  await vscode.runCommand("Delete Line");
  await panel("[role=status]", "Out of date").waitFor();
  await result(6, "7").waitFor();
});

test("the op's text is not markup", async () => {
  await showLanes(5);
  await panel("code", "<img src=x><b>bold</b>").waitFor();
  assert.equal(await panel("header :is(img, b)").count(), 0);
});

test("the digits are legible in every kind of theme", async () => {
  await showLanes(4);
  const themes = {
    "Light Modern": "vscode-light",
    "Default High Contrast": "vscode-high-contrast",
    "Default High Contrast Light": "vscode-high-contrast-light",
    "Dark Modern": "vscode-dark",
  };
  for (const [theme, kind] of Object.entries(themes)) {
    await vscode.setSettings({ "workbench.colorTheme": theme });
    await panel(`body[data-vscode-theme-kind="${kind}"]`).waitFor();
    const contrasts = await panel("main").evaluate(contrastsIn);
    assert.equal(contrasts.length, 45);
    assert.ok(Math.min(...contrasts) >= 7, `${theme}: ${Math.min(...contrasts)}`);
    await vscode.screenshot(`lanes-${kind}`);
  }
});

/** Runs in the page. WCAG's contrast ratio of each cell's text against its box. */
function contrastsIn(diagram: Element): number[] {
  // Found here, since a redraw could replace the cells between two calls into the page.
  const cells = [...diagram.querySelectorAll(".result:not(.fallback)")];
  const canvas = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  return cells.map((cell) => {
    const luminances = [...cell.children].map((part) => {
      canvas.fillStyle = getComputedStyle(part).fill;
      canvas.fillRect(0, 0, 1, 1);
      const [red = 0, green = 0, blue = 0] = [...canvas.getImageData(0, 0, 1, 1).data].map((v) => (v / 255) ** 2.2);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    });
    return Math.max(...luminances) / Math.min(...luminances);
  });
}
