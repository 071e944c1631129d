import * as vscode from "vscode";
import { type Edit, offsetAfter } from "../preview/trackedRange";

interface Expected {
  edits: Edit[];
  selections: { editor: vscode.TextEditor; offsets: (readonly [anchor: number, active: number])[] }[];
}

const growthOf = (edits: readonly Edit[]) => edits.reduce((sum, edit) => sum + edit.text.length - edit.rangeLength, 0);

/**
 * VS Code applies a thousand edits or more as one, from the first to the last. That throws the cursor to its end, or
 * stretches a selection that far, where the next key would replace it all. This puts them back.
 */
export class KeptSelections {
  private readonly expected = new WeakMap<vscode.TextDocument, Expected>();

  /** Notes the edits that VS Code is about to be given, and returns them. */
  expect(document: vscode.TextDocument, edits: vscode.TextEdit[] | null | undefined): typeof edits {
    if (!edits || edits.length < 2) return edits;
    const offsetOf = (position: vscode.Position) => document.offsetAt(position);
    this.expected.set(document, {
      edits: edits.map(({ range: { start, end }, newText }) => ({
        rangeOffset: offsetOf(start),
        rangeLength: offsetOf(end) - offsetOf(start),
        text: newText,
      })),
      selections: vscode.window.visibleTextEditors
        .filter((editor) => editor.document === document)
        .map((editor) => ({
          editor,
          offsets: editor.selections.map(({ anchor, active }) => [offsetOf(anchor), offsetOf(active)]),
        })),
    });
    return edits;
  }

  restore({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const expected = this.expected.get(document);
    if (!expected || contentChanges.length === 0) return;
    this.expected.delete(document);
    if (contentChanges.length > 1 || growthOf(contentChanges) !== growthOf(expected.edits)) return;

    const moved = (offset: number) => document.positionAt(offsetAfter(expected.edits, offset));
    for (const { editor, offsets } of expected.selections) {
      editor.selections = offsets.map(([anchor, active]) => new vscode.Selection(moved(anchor), moved(active)));
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }
}
