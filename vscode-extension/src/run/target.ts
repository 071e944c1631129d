import type * as vscode from "vscode";
import type { DocumentSymbol, TextDocumentPositionParams } from "vscode-languageclient/node";
import { functionsIn } from "../functions";
import { type Edit, TrackedRange } from "../preview/trackedRange";
import { editorRange, positionParams } from "../server/params";
import type { Server } from "../server/server";

/** A function, which is found again after it is moved or renamed. Another that takes its place must not run. */
export class Target {
  private name: string;
  private nameRange: TrackedRange;

  constructor(
    readonly document: vscode.TextDocument,
    symbol: DocumentSymbol,
  ) {
    this.name = symbol.name;
    this.nameRange = this.track(symbol);
  }

  follow(edit: Edit): void {
    this.nameRange.follow(edit);
  }

  async locate(server: Server, token?: vscode.CancellationToken): Promise<TextDocumentPositionParams> {
    const { document } = this;
    const { version } = document;
    const functions = await functionsIn(server, { textDocument: { uri: document.uri.toString() } }, token);
    if (document.version !== version) throw new Error("the text has changed");

    const span = this.nameRange.current;
    const inPlace = functions.filter((symbol) => {
      const { start, end } = this.spanOf(symbol);
      return span && start < span.end && span.start < end;
    });
    const onlyOf = (symbols: DocumentSymbol[]) => (symbols.length === 1 ? symbols[0] : undefined);
    const hasName = ({ name }: DocumentSymbol) => name === this.name;
    const found = onlyOf(inPlace.filter(hasName)) ?? onlyOf(inPlace) ?? onlyOf(functions.filter(hasName));
    if (!found) throw new Error(`@${this.name} is gone`);
    this.name = found.name;
    this.nameRange = this.track(found);
    return positionParams(document, editorRange(found.selectionRange).start);
  }

  private track(symbol: DocumentSymbol): TrackedRange {
    return new TrackedRange(this.spanOf(symbol), this.document.getText());
  }

  private spanOf({ selectionRange }: DocumentSymbol): { start: number; end: number } {
    const { start, end } = editorRange(selectionRange);
    return { start: this.document.offsetAt(start), end: this.document.offsetAt(end) };
  }
}
