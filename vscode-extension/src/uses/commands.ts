import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { cursorParams } from "../cursor";
import type { LitTests } from "../lit/controller";
import { plainText } from "../plainText";
import { attempt } from "../progress";
import type { Server } from "../server/server";
import { openLocation, pickLocation, shownPath } from "./open";
import {
  showImplementationCommand,
  showTestsCommand,
  type Use,
  type UseKind,
  type Uses,
  usesRequest,
} from "./protocol";
import { exampleRow, implementationRow, type Row, testRow } from "./rows";

/** A lens passes its place, a context menu the file's URI, and the palette nothing. */
type Argument = TextDocumentPositionParams | vscode.Uri | undefined;

const nothingFound: Record<UseKind, (name: string) => string> = {
  implementation: (name) => `No implementation of ${name} was found in the workspace.`,
  examples: (name) => `No example of ${name} was found in the workspace.`,
  tests: (name) => `No test in the workspace uses ${name}.`,
};

/** Registers the commands that lead from the op, type, attribute or pass at the cursor or a lens to its uses. */
export function registerUses(server: Server, tests: LitTests): vscode.Disposable {
  /** Gives at least one use, or else tells the user why there is none. */
  async function find(kind: UseKind, argument: Argument): Promise<Uses | undefined> {
    const place = argument && "position" in argument ? argument : cursorParams();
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

  function showCommand(kind: UseKind, title: string, rowOf: (use: Use, file: string) => Row) {
    return async (argument: Argument): Promise<void> => {
      const found = await find(kind, argument);
      if (!found) return;
      const rows = found.uses.map((use) => rowOf(use, shownPath(use.location)));
      const location = await pickLocation(`${title} of ${found.name}`, rows);
      if (location) await openLocation(location);
    };
  }

  async function runTests(argument: Argument): Promise<void> {
    const found = await find("tests", argument);
    if (!found) return;
    const ran = await tests.run(found.uses.map(({ location }) => vscode.Uri.parse(location.uri)));
    if (!ran) inform(`No file that uses ${found.name} is a test of the Testing view.`);
  }

  const { registerCommand } = vscode.commands;
  return vscode.Disposable.from(
    registerCommand(showImplementationCommand, showCommand("implementation", "Implementation", implementationRow)),
    registerCommand("mlird.showExamples", showCommand("examples", "Examples", exampleRow)),
    registerCommand(showTestsCommand, showCommand("tests", "Tests", testRow)),
    registerCommand("mlird.runTestsThatUse", runTests),
  );
}

function inform(message: string): void {
  void vscode.window.showInformationMessage(plainText(message));
}
