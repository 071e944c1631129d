import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { cursorParams } from "../cursor";
import { attempt } from "../progress";
import type { Server } from "../server/server";

const opCommands = [
  { name: "showGeneratedCpp", title: "Generating the op's C++", failure: "Cannot generate the C++" },
  { name: "checkUses", title: "Checking the op's tests", failure: "Cannot check the tests" },
  { name: "rewriteUses", title: "Rewriting the op's uses", failure: "Cannot rewrite the uses" },
];

/**
 * Shows the progress of the server's commands on an op's record. The server shows their results itself.
 * The language client owns `mlird.NAME`, which a lens runs, so the menus run `mlird.tablegen.NAME`.
 */
export function registerOpCommands(server: Server): vscode.Disposable {
  const registrations = opCommands.flatMap(({ name, title, failure }) => {
    const command = `mlird.${name}`;
    async function run(place: TextDocumentPositionParams | undefined): Promise<void> {
      if (!place) return void vscode.window.showInformationMessage("Put the cursor in an op's record, in a .td file.");
      await attempt(title, failure, (token) => server.execute(command, place, token));
    }
    return [
      server.overrideCommand(command, run),
      vscode.commands.registerCommand(`mlird.tablegen.${name}`, () => run(cursorParams())),
    ];
  });
  return vscode.Disposable.from(...registrations);
}
