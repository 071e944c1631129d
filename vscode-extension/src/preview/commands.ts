import * as vscode from "vscode";
import { plainText } from "../plainText";
import { isServed, type Server } from "../server/server";
import { DiffView } from "./diffView";
import { LivePreview } from "./livePreview";
import { type PreviewCommandArgument, previewCommand, type Transform } from "./protocol";

const wholeFileCommands: { command: string; transform: Transform }[] = [
  { command: "mlird.previewFolding", transform: "fold" },
  { command: "mlird.previewCanonicalization", transform: "canonicalize" },
  { command: "mlird.previewInlining", transform: "inline" },
];

/** Registers the commands that open a preview: the server's code actions, and ours for the whole file. */
export function registerPreviews(server: Server): vscode.Disposable {
  const view = new DiffView();
  return vscode.Disposable.from(
    view,
    server.overrideCommand(previewCommand, (argument: PreviewCommandArgument) => openPreview(server, view, argument)),
    ...wholeFileCommands.map(({ command, transform }) =>
      vscode.commands.registerCommand(command, () => previewActiveFile(server, view, transform)),
    ),
  );
}

async function previewActiveFile(server: Server, view: DiffView, transform: Transform): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !isServed(document)) {
    void vscode.window.showInformationMessage("Open an MLIR file to preview it.");
    return;
  }
  const textDocument = { uri: document.uri.toString() };
  await openPreview(server, view, { textDocument, transform, title: `Preview: ${transform} the file` });
}

async function openPreview(server: Server, view: DiffView, argument: PreviewCommandArgument): Promise<void> {
  const source = await vscode.workspace.openTextDocument(vscode.Uri.parse(argument.textDocument.uri));
  const preview = new LivePreview(server, source, argument);
  const answered = await waitForFirstAnswer(preview);
  const failure = preview.state.staleReason;
  if (answered && failure === undefined) return view.show(preview, source.uri);

  preview.dispose();
  if (failure !== undefined) void vscode.window.showErrorMessage(plainText(`Cannot preview: ${failure}`));
}

/** Resolves to false if the user cancels. */
function waitForFirstAnswer(preview: LivePreview): Thenable<boolean> {
  const answered = new Promise<boolean>((resolve) => preview.onDidChange(() => resolve(true)));
  return vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: plainText(preview.state.title), cancellable: true },
    (_progress, token) =>
      Promise.race([answered, new Promise<boolean>((resolve) => token.onCancellationRequested(() => resolve(false)))]),
  );
}
