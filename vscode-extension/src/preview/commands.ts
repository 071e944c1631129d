import * as vscode from "vscode";
import { isServed, type Server } from "../server/server";
import { PassPicker } from "../steps/passPicker";
import { StepTree } from "../steps/stepTree";
import { DiffView } from "./diffView";
import {
  type DocumentParams,
  type PreviewCommandArgument,
  previewCommand,
  showDumpCommand,
  type Transform,
} from "./protocol";
import { dumpQuery, previewQuery } from "./queries";
import { SourceMarker } from "./sourceMarker";
import { startPreview } from "./start";

const wholeFileCommands: { command: string; transform: Transform }[] = [
  { command: "mlird.previewFolding", transform: "fold" },
  { command: "mlird.previewCanonicalization", transform: "canonicalize" },
  { command: "mlird.previewInlining", transform: "inline" },
];

/** Registers the commands that open a diff or the step tree: the server's, and ours for the active editor. */
export function registerPreviews(server: Server, memory: vscode.Memento): vscode.Disposable {
  const diffs = new DiffView();
  const marker = new SourceMarker(diffs);
  const tree = new StepTree(diffs, marker);
  const picker = new PassPicker(server, memory);

  /** Resolves to whether the server accepted the request. */
  async function preview(argument: PreviewCommandArgument): Promise<boolean> {
    const started = await startPreview(server, previewQuery(argument));
    if (!started) return false;
    if (argument.steps) await tree.show(started);
    else if (started.state.outcome.failure) started.dispose();
    else await diffs.show(started, "whole");
    return true;
  }

  async function previewPasses({ textDocument }: DocumentParams, cursor?: vscode.Position): Promise<void> {
    const pipeline = await picker.pick({ textDocument }, cursor ? "this function" : "the file");
    if (pipeline === undefined) return;
    const position = cursor && { line: cursor.line, character: cursor.character };
    const range = position && { start: position, end: position };
    const title = `Preview: ${pipeline}`;
    if (await preview({ textDocument, transform: "pipeline", pipeline, steps: true, range, title })) {
      await picker.remember(pipeline);
    }
  }

  async function showDump(params: DocumentParams): Promise<void> {
    const started = await startPreview(server, dumpQuery(params));
    if (started) await tree.show(started);
  }

  const { registerCommand } = vscode.commands;
  return vscode.Disposable.from(
    tree,
    marker,
    diffs,
    server.overrideCommand(previewCommand, preview),
    ...wholeFileCommands.map(({ command, transform }) =>
      registerCommand(command, () =>
        withActiveFile((file) => preview({ ...file, transform, title: `Preview: ${transform} the file` })),
      ),
    ),
    registerCommand("mlird.previewPasses", () => withActiveFile((file) => previewPasses(file))),
    registerCommand("mlird.previewPassesOnFunction", () => withActiveFile(previewPasses)),
    registerCommand(showDumpCommand, (argument?: DocumentParams) =>
      argument?.textDocument ? showDump(argument) : withActiveFile(showDump),
    ),
  );
}

async function withActiveFile(action: (file: DocumentParams, cursor: vscode.Position) => unknown): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor && isServed(editor.document)) {
    await action({ textDocument: { uri: editor.document.uri.toString() } }, editor.selection.active);
  } else {
    void vscode.window.showInformationMessage("Open an MLIR file to preview it.");
  }
}
