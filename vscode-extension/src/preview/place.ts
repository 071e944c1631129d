import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { activeMlirEditor } from "../cursor";
import { positionParams } from "../server/params";
import type { Server } from "../server/server";
import type { PreviewTabs } from "./previewTabs";
import { sourceLineOf } from "./render";

/** Where a command acts: at the cursor, or from a preview, at the source of the selected op. */
export async function activePlace(tabs: PreviewTabs): Promise<TextDocumentPositionParams | undefined> {
  const editor = activeMlirEditor();
  if (editor) return positionParams(editor.document, editor.selection.active);

  const selected = tabs.selectedLine();
  if (!selected) return undefined;
  const { preview, part, side, line } = selected;
  await preview.source.reload();
  const { document } = preview.source;
  if (!document || document.isClosed) return undefined;
  const origin = sourceLineOf(preview.state, part, side, line);
  if (origin !== undefined && origin < document.lineCount) {
    const column = document.lineAt(origin).firstNonWhitespaceCharacterIndex;
    return positionParams(document, new vscode.Position(origin, column));
  }
  const cursor = vscode.window.visibleTextEditors.find((shown) => shown.document === document)?.selection.active;
  return positionParams(document, preview.start ?? cursor ?? new vscode.Position(0, 0));
}

/** Registers a question about an op, both as the command of the server's code action and for the cursor. */
export function registerOpQuestion(
  server: Server,
  tabs: PreviewTabs,
  commands: { ofServer: string; ofPalette: string },
  ask: (place: TextDocumentPositionParams) => Promise<void>,
): vscode.Disposable {
  return vscode.Disposable.from(
    server.overrideCommand(commands.ofServer, ask),
    vscode.commands.registerCommand(commands.ofPalette, async () => {
      const place = await activePlace(tabs);
      if (place) await ask(place);
      else void vscode.window.showInformationMessage("Put the cursor on an op in an MLIR file.");
    }),
  );
}
