import * as vscode from "vscode";
import { setContext } from "../context";
import { activeMlirEditor, watchCursor } from "../cursor";
import { copy } from "../failure/copy";
import { runTestCommand } from "../lit/protocol";
import { plainText } from "../plainText";
import { attempt } from "../progress";
import type { Server } from "../server/server";
import { textSearch } from "../textSearch";
import { launchConfiguration, survivesLaunch } from "./launch";
import { type DebugCommand, debugTestCommand, lensRequest, type RunLineParams } from "./protocol";
import { runLineAt } from "./runLine";

const failure = "Cannot debug the RUN line";
const mentionsRunLine = textSearch(/\bRUN:/);

/** Hands the tool of a RUN line to a C++ debugger extension. */
export function registerDebugTest(server: Server): vscode.Disposable {
  async function debug(runLine: RunLineParams): Promise<void> {
    const command = await attempt("Finding the RUN line's tool", failure, (token) =>
      server.execute<DebugCommand>(debugTestCommand, runLine, token),
    );
    if (!command) return;
    const configuration = launchConfiguration(command, (id) => vscode.extensions.getExtension(id) !== undefined);
    if (!configuration) {
      void offerGdb("To debug here, install the LLDB DAP, CodeLLDB or C/C++ extension.", command.gdb);
    } else if (!survivesLaunch(command)) {
      void offerGdb("VS Code cannot pass these arguments to a debugger unchanged.", command.gdb);
    } else {
      const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(runLine.textDocument.uri));
      // VS Code itself reports a debugger that does not start.
      await vscode.debug.startDebugging(folder, configuration);
    }
  }

  async function debugAtCursor(): Promise<void> {
    const editor = activeMlirEditor();
    if (!editor) return;
    const textDocument = { uri: editor.document.uri.toString() };
    const lenses = await attempt("Finding the RUN line", failure, (token) =>
      server.request(lensRequest, { textDocument }, token),
    );
    if (lenses === undefined) return;
    // Without a "Debug" lens, the server may still find the tool, and otherwise says what is missing.
    const line = runLineAt(lenses ?? [], [debugTestCommand, runTestCommand], editor.selection.active.line);
    if (line === undefined) void vscode.window.showInformationMessage("This file has no RUN line to debug.");
    else await debug({ textDocument, line });
  }

  let offered = false;
  return vscode.Disposable.from(
    server.overrideCommand(debugTestCommand, debug),
    vscode.commands.registerCommand("mlird.debugRunLine", debugAtCursor),
    watchCursor(server, () => {
      const document = activeMlirEditor()?.document;
      if (!document || mentionsRunLine(document) === offered) return;
      offered = !offered;
      void setContext("mlird.hasRunLine", offered);
    }),
  );
}

async function offerGdb(reason: string, gdb: string): Promise<void> {
  const message = plainText(`${reason} In a terminal, run: ${gdb}`);
  if (await vscode.window.showInformationMessage(message, "Copy Command")) await copy("command", gdb);
}
