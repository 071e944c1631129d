import * as vscode from "vscode";
import { activeMlirEditor } from "../cursor";
import type { LitTests } from "../lit/controller";
import { plainText } from "../plainText";
import { attempt } from "../progress";
import { positionParams } from "../server/params";
import type { Server } from "../server/server";
import { openLocation, pickLocation, shownPath } from "./open";
import { type Use, type UseKind, type Uses, usesRequest } from "./protocol";
import { exampleRow, implementationRow, type Row } from "./rows";

const nothingFound: Record<UseKind, (name: string) => string> = {
  implementation: (name) => `No implementation of ${name} was found in the workspace.`,
  examples: (name) => `No example of ${name} was found in the workspace.`,
  tests: (name) => `No test in the workspace uses ${name}.`,
};

/** Registers the commands that lead from the op, type, attribute or pass at the cursor to its uses. */
export function registerUses(server: Server, tests: LitTests): vscode.Disposable {
  /** Gives at least one use, or else tells the user why there is none. */
  async function find(kind: UseKind): Promise<Uses | undefined> {
    const editor = activeMlirEditor();
    const place = editor && positionParams(editor.document, editor.selection.active);
    const found = place
      ? await attempt("Searching the workspace", "Cannot search the workspace", (token) =>
          server.request(usesRequest, { ...place, kind }, token),
        )
      : null;
    if (found === null) inform("Put the cursor on the name of an op, a type, an attribute or a pass.");
    else if (found?.uses.length === 0) inform(nothingFound[kind](found.name));
    else return found;
    return undefined;
  }

  async function show(kind: UseKind, title: string, rowOf: (use: Use, file: string) => Row): Promise<void> {
    const found = await find(kind);
    if (!found) return;
    const rows = found.uses.map((use) => rowOf(use, shownPath(use.location)));
    const location = await pickLocation(`${title} of ${found.name}`, rows);
    if (location) await openLocation(location);
  }

  async function runTests(): Promise<void> {
    const found = await find("tests");
    if (!found) return;
    const ran = await tests.run(found.uses.map(({ location }) => vscode.Uri.parse(location.uri)));
    if (!ran) inform(`No file that uses ${found.name} is a test of the Testing view.`);
  }

  const { registerCommand } = vscode.commands;
  return vscode.Disposable.from(
    registerCommand("mlird.showImplementation", () => show("implementation", "Implementation", implementationRow)),
    registerCommand("mlird.showExamples", () => show("examples", "Examples", exampleRow)),
    registerCommand("mlird.runTestsThatUse", runTests),
  );
}

function inform(message: string): void {
  void vscode.window.showInformationMessage(plainText(message));
}
