import * as vscode from "vscode";
import { type Edit, TrackedRange } from "../preview/trackedRange";
import { editorRange } from "../server/params";
import type { RunResult, Value } from "./protocol";
import { fitsAfter, type Label, labelsOf } from "./words";

interface Tracked<Item> {
  item: Item;
  range: TrackedRange;
}

/** A run's result, whose parts stay with their code while the document is edited. */
export class ShownRun {
  private readonly version: number;
  private readonly trackedLabels: Tracked<Label>[];
  private readonly trackedValues: Tracked<Value>[];
  private readonly trackedUnreached: Tracked<unknown>[];

  /** Why the edited text has no result. */
  staleReason: string | undefined;

  /** `result` must be of the document's present text. */
  constructor(
    readonly document: vscode.TextDocument,
    readonly result: RunResult,
  ) {
    const text = document.getText();
    const track = <Item>(item: Item, { start, end }: vscode.Range): Tracked<Item> => ({
      item,
      range: new TrackedRange({ start: document.offsetAt(start), end: document.offsetAt(end) }, text),
    });
    const codeOn = (line: number) => {
      const { range, firstNonWhitespaceCharacterIndex } = document.lineAt(line);
      return range.with(range.start.translate(0, firstNonWhitespaceCharacterIndex));
    };
    this.version = document.version;
    this.trackedLabels = labelsOf(result).map((label) => track(label, codeOn(label.line)));
    this.trackedValues = result.values.map((value) => track(value, editorRange(value.range)));
    this.trackedUnreached = result.unreached.map((range) => track(range, editorRange(range)));
  }

  get isCurrent(): boolean {
    return this.staleReason === undefined && this.version === this.document.version;
  }

  /** Those that are above their lines are lenses, which the user may have turned off. */
  get labels(): (Label & { isAbove: boolean })[] {
    const { document } = this;
    const hasLenses = vscode.workspace.getConfiguration("editor", document).get("codeLens", true);
    return this.placed(this.trackedLabels).map(({ item, range: { start } }) => ({
      ...item,
      line: start.line,
      isAbove: hasLenses && !fitsAfter(document.lineAt(start).text, item.text),
    }));
  }

  get unreached(): vscode.Range[] {
    return this.placed(this.trackedUnreached).map(({ range }) => range);
  }

  /** The results of `%r:2` share a name. */
  valuesAt(position: vscode.Position): { item: Value; range: vscode.Range }[] {
    return this.placed(this.trackedValues).filter(({ range }) => range.contains(position));
  }

  follow(edit: Edit): void {
    for (const list of [this.trackedLabels, this.trackedValues, this.trackedUnreached]) {
      for (const { range } of list) range.follow(edit);
    }
  }

  /** Leaves out what was deleted. */
  private placed<Item>(list: Tracked<Item>[]): { item: Item; range: vscode.Range }[] {
    const { document } = this;
    return list.flatMap(({ item, range: { current } }) =>
      current
        ? { item, range: new vscode.Range(document.positionAt(current.start), document.positionAt(current.end)) }
        : [],
    );
  }
}
