import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";
import { pickChip } from "../chip/picker";
import { activeMlirEditor } from "../cursor";
import { positionParams } from "../server/params";
import type { Server } from "../server/server";
import { PassPicker } from "../steps/passPicker";
import { StepTree } from "../steps/stepTree";
import { PreviewTabs } from "./previewTabs";
import {
  type DocumentParams,
  type PreviewCommandArgument,
  previewCommand,
  showDumpCommand,
  type Transform,
} from "./protocol";
import { assemblyQuery, dumpQuery, previewQuery } from "./queries";
import { SourceMarker } from "./sourceMarker";
import { startPreview } from "./start";

const wholeFileCommands: { command: string; transform: Transform }[] = [
  { command: "mlird.previewFolding", transform: "fold" },
  { command: "mlird.previewCanonicalization", transform: "canonicalize" },
  { command: "mlird.previewInlining", transform: "inline" },
];

/** Registers the commands that open a preview or the step tree: the server's, and ours for the active editor. */
export function registerPreviews(server: Server, memory: vscode.Memento): vscode.Disposable {
  const tabs = new PreviewTabs();
  const marker = new SourceMarker(tabs);
  const tree = new StepTree(tabs, marker);
  const picker = new PassPicker(server, memory);

  /** Resolves to whether the server accepted the request. */
  async function preview(argument: PreviewCommandArgument): Promise<boolean> {
    const started = await startPreview(server, previewQuery(argument));
    if (!started) return false;
    if (argument.steps) await tree.show(started);
    else if (started.state.outcome.failure) started.dispose();
    else await tabs.showDiff(started, "whole");
    return true;
  }

  async function showAssembly(file: DocumentParams, range?: Range): Promise<void> {
    const started = await startPreview(server, assemblyQuery(file, range), async (reason) => {
      const chip = reason.includes("no chip") && (await pickChip(server, { ...file, position: range?.start }));
      return chip ? assemblyQuery(file, range, chip) : undefined;
    });
    if (started) await tabs.showAssembly(started);
  }

  async function previewPasses({ textDocument }: DocumentParams, cursor?: Range): Promise<void> {
    const pipeline = await picker.pick({ textDocument }, cursor ? "this function" : "the file");
    if (pipeline === undefined) return;
    const title = `Preview: ${pipeline}`;
    if (await preview({ textDocument, transform: "pipeline", pipeline, steps: true, range: cursor, title })) {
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
    tabs,
    server.overrideCommand(previewCommand, (argument: PreviewCommandArgument) =>
      argument.transform === "isa"
        ? showAssembly({ textDocument: argument.textDocument }, argument.range)
        : preview(argument),
    ),
    ...wholeFileCommands.map(({ command, transform }) =>
      registerCommand(command, () =>
        withActiveFile((file) => preview({ ...file, transform, title: `Preview: ${transform} the file` })),
      ),
    ),
    registerCommand("mlird.previewPasses", () => withActiveFile((file) => previewPasses(file))),
    registerCommand("mlird.previewPassesOnFunction", () => withActiveFile(previewPasses)),
    registerCommand("mlird.showAssembly", () => withActiveFile(showAssembly)),
    registerCommand(showDumpCommand, (argument?: DocumentParams) =>
      argument?.textDocument ? showDump(argument) : withActiveFile(showDump),
    ),
  );
}

async function withActiveFile(action: (file: DocumentParams, cursor: Range) => unknown): Promise<void> {
  const editor = activeMlirEditor();
  if (editor) {
    const { textDocument, position } = positionParams(editor.document, editor.selection.active);
    await action({ textDocument }, { start: position, end: position });
  } else {
    void vscode.window.showInformationMessage("Open an MLIR file to preview it.");
  }
}
