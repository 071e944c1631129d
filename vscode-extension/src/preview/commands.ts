import * as vscode from "vscode";
import type { Range } from "vscode-languageclient/node";
import { pickChip } from "../chip/picker";
import { reportFailure } from "../failure/report";
import { PassPicker } from "../passes/picker";
import type { Server } from "../server/server";
import type { StepTree } from "../steps/stepTree";
import { activePlace } from "./place";
import { type PreviewTabs, panesWithoutDiff } from "./previewTabs";
import { type DocumentParams, type PreviewCommandArgument, previewCommand, type Transform } from "./protocol";
import { assemblyQuery, previewQuery, rewritesOf } from "./queries";
import { reportRefusal, startPreview } from "./start";

const showDiffCommand = "mlird.showDiff";

const wholeFileCommands: { command: string; transform: Transform }[] = [
  { command: "mlird.previewFolding", transform: "fold" },
  { command: "mlird.previewCanonicalization", transform: "canonicalize" },
  { command: "mlird.previewInlining", transform: "inline" },
];

/** Registers the commands that open a preview: the server's, and ours for the active editor. */
export function registerPreviews(
  server: Server,
  tabs: PreviewTabs,
  tree: StepTree,
  memory: vscode.Memento,
): vscode.Disposable {
  const picker = new PassPicker(server, memory);

  /** Resolves to whether the transformation ran to its end. `mend` lets the user change it. */
  async function preview(argument: PreviewCommandArgument, mend?: () => unknown): Promise<boolean> {
    const started = await startPreview(server, previewQuery(argument), (reason) => reportRefusal(reason, mend));
    if (!started) return false;
    const { failure } = started.state.outcome;
    if (failure) void reportFailure(server, failure, mend);
    if (argument.steps || failure) await tree.show(started);
    else await tabs.showDiff(started, "whole");
    return !failure;
  }

  async function showAssembly(file: DocumentParams, range?: Range): Promise<void> {
    const started = await startPreview(server, assemblyQuery(file, range), async (reason) => {
      const chip = reason.includes("no chip") && (await pickChip(server, { ...file, position: range?.start }));
      return chip ? startPreview(server, assemblyQuery(file, range, chip)) : reportRefusal(reason);
    });
    if (started) await tabs.showAssembly(started);
  }

  async function previewPasses(file: DocumentParams, range?: Range, text?: string): Promise<void> {
    const pipeline = await picker.pick(file, range ? "this function" : "the file", text);
    if (pipeline === undefined) return;
    const title = `Preview: ${pipeline}`;
    const mend = () => previewPasses(file, range, pipeline);
    if (await preview({ ...file, transform: "pipeline", pipeline, steps: true, range, title }, mend)) {
      await picker.noteSuccess(pipeline);
    }
  }

  async function withActiveFile(action: (file: DocumentParams, cursor: Range) => unknown): Promise<void> {
    const place = await activePlace(tabs);
    if (place) await action({ textDocument: place.textDocument }, { start: place.position, end: place.position });
    else void vscode.window.showInformationMessage("Open an MLIR file to preview it.");
  }

  const { registerCommand } = vscode.commands;
  return vscode.Disposable.from(
    picker,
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
    registerCommand("mlird.previewRewrites", () =>
      withActiveFile((file, range) => {
        const focused = tabs.selectedLine()?.preview.state.outcome.provable?.request;
        return preview(rewritesOf(focused ?? { ...file, transform: "canonicalize", range }));
      }),
    ),
    registerCommand(showDiffCommand, (clicked?: vscode.Uri) => {
      const pane = clicked ? tabs.paneAt(clicked) : tabs.selectedLine();
      return pane && tabs.showDiff(pane.preview, pane.part, { insists: true });
    }),
    // VS Code hides the command's button until the pane has the focus.
    vscode.languages.registerCodeLensProvider(panesWithoutDiff, {
      provideCodeLenses: ({ uri }) => [
        new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
          title: "Show as Diff",
          command: showDiffCommand,
          arguments: [uri],
        }),
      ],
    }),
    registerCommand("mlird.previewPasses", () => withActiveFile((file) => previewPasses(file))),
    registerCommand("mlird.previewPassesOnFunction", () => withActiveFile(previewPasses)),
    registerCommand("mlird.showAssembly", () => withActiveFile(showAssembly)),
  );
}
