import * as vscode from "vscode";
import type { TextDocumentPositionParams } from "vscode-languageclient/node";
import { positionParams } from "./server/params";
import { isServed, isServedMlir } from "./server/servedDocuments";
import type { Server } from "./server/server";

export function activeMlirEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isServedMlir(editor.document) ? editor : undefined;
}

/** The cursor of an MLIR or TableGen editor. */
export function cursorParams(): TextDocumentPositionParams | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isServed(editor.document) ? positionParams(editor.document, editor.selection.active) : undefined;
}

/** Calls `listener` whenever the server's answer about the cursor may have changed. */
export function watchCursor(server: Server, listener: () => unknown): vscode.Disposable {
  const notify = () => void listener();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(notify),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => textEditor === activeMlirEditor() && notify()),
    // A change of language closes and opens the document.
    vscode.workspace.onDidOpenTextDocument((open) => open === vscode.window.activeTextEditor?.document && notify()),
    server.onDidSendEdit(notify),
    server.onDidChangeProject(notify),
    server.onDidChangeStatus(notify),
  );
}
