import * as vscode from "vscode";
import type { DocumentSymbol } from "vscode-languageclient/node";
import { activeMlirEditor } from "../cursor";
import { functionAt, functionRow, functionsIn } from "../functions";
import { mlirFiles } from "../lit/files";
import { plainText } from "../plainText";
import { Source } from "../preview/source";
import { attempt } from "../progress";
import type { Server } from "../server/server";
import { showProof } from "./dialog";
import { compareRequest } from "./protocol";

/** A function, or else all those of a file. */
interface Side {
  uri: vscode.Uri;
  symbol?: DocumentSymbol;
}

const failure = "Cannot compare";

/** Registers the command that checks whether one function, or one file, can take the place of another. */
export function registerCompare(server: Server): vscode.Disposable {
  async function withSource<T>(uri: vscode.Uri, use: (source: Source) => Promise<T>): Promise<T> {
    const source = await Source.open(server, uri);
    return use(source).finally(() => source.dispose());
  }

  function functionsOf(uri: vscode.Uri): Promise<DocumentSymbol[] | undefined> {
    return attempt("Reading the file", failure, (token) =>
      withSource(uri, async (source) => functionsIn(server, await source.params(), token)),
    );
  }

  async function compare(before: Side, after: Side): Promise<void> {
    const title = `${nameOf(before)} → ${nameOf(after)}`;
    const paramsOf = async (source: Source, { symbol }: Side) => ({
      ...(await source.params()),
      position: symbol?.selectionRange.start,
    });
    const verdicts = await attempt(`Comparing ${title}`, failure, (token) =>
      withSource(before.uri, (old) =>
        withSource(after.uri, async (now) =>
          server.request(
            compareRequest,
            { before: await paramsOf(old, before), after: await paramsOf(now, after) },
            token,
          ),
        ),
      ),
    );
    if (verdicts) await showProof(title, verdicts);
  }

  async function compareWithFile(before: Side): Promise<void> {
    const uri = await pickFile(before);
    if (!uri) return;
    if (!before.symbol) return compare(before, { uri });
    const functions = await functionsOf(uri);
    const choice = functions && (await pickAfter(before, functions, "All functions of the same name"));
    if (choice) await compare(choice.symbol ? before : { uri: before.uri }, { uri, symbol: choice.symbol });
  }

  async function compareAtCursor({ document: { uri }, selection }: vscode.TextEditor): Promise<void> {
    const functions = await functionsOf(uri);
    if (!functions) return;
    const before = { uri, symbol: functionAt(functions, selection.active) };
    const others = functions.filter((symbol) => symbol !== before.symbol);
    if (!before.symbol || others.length === 0) return compareWithFile(before);
    const choice = await pickAfter(before, others, "Another file...");
    if (choice) await (choice.symbol ? compare(before, { uri, symbol: choice.symbol }) : compareWithFile(before));
  }

  // The Explorer passes the file that was clicked, and then its selection.
  return vscode.commands.registerCommand("mlird.compareFunctions", (_?: vscode.Uri, selected: vscode.Uri[] = []) => {
    const [before, after] = selected;
    if (before && after) return compare({ uri: before }, { uri: after });
    const editor = activeMlirEditor();
    return editor && compareAtCursor(editor);
  });
}

function nameOf({ uri, symbol }: Side): string {
  const file = vscode.workspace.asRelativePath(uri);
  return symbol ? `@${symbol.name} in ${file}` : file;
}

function question(before: Side): vscode.QuickPickOptions {
  return { title: plainText(`Compare ${nameOf(before)} with`), placeHolder: "Pick what is to take its place" };
}

function pickAfter(before: Side, functions: DocumentSymbol[], otherwise: string) {
  const rows = [{ label: otherwise, symbol: undefined }, ...functions.map(functionRow)];
  return vscode.window.showQuickPick(rows, question(before));
}

/** The open files lead. They may be untitled, or outside the workspace. */
async function pickFile(before: Side): Promise<vscode.Uri | undefined> {
  const open = vscode.workspace.textDocuments
    .filter(({ languageId, uri }) => languageId === "mlir" && ["file", "untitled"].includes(uri.scheme))
    .map(({ uri }) => uri);
  const files = new Map([...open, ...(await vscode.workspace.findFiles(mlirFiles))].map((uri) => [String(uri), uri]));
  files.delete(String(before.uri));
  const rows = [...files.values()].map((uri) => ({ label: plainText(nameOf({ uri })), uri }));
  if (rows.length > 0) return (await vscode.window.showQuickPick(rows, question(before)))?.uri;
  void vscode.window.showInformationMessage("Open the MLIR file to compare this one with.");
  return undefined;
}
