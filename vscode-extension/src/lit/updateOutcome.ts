// What became of updating CHECK lines, and the words for it.

/** A failing line that was left, or without `line`, why the whole file was. */
export interface Remark {
  uri: string;
  line?: number;
  message: string;
}

export interface FileOutcome {
  updated: number;
  remarks: Remark[];
}

interface LineEdit {
  range: { start: { line: number }; end: { line: number; character: number } };
  newText: string;
}

/** Where a line that the edits leave alone is after them. */
export function lineAfter(edits: readonly LineEdit[], line: number): number {
  return edits
    .filter(({ range: { end } }) => end.line < line || (end.line === line && end.character === 0))
    .reduce(
      (moved, { range, newText }) => moved + newText.split("\n").length - 1 - range.end.line + range.start.line,
      line,
    );
}

/** `outcomes` has fewer than `total` if the user cancelled. */
export function summaryOf(outcomes: FileOutcome[], total: number): string {
  if (total === 0) return "There is no test here: no MLIR file has a RUN line.";
  const updated = outcomes.reduce((sum, outcome) => sum + outcome.updated, 0);
  const files = outcomes.filter((outcome) => outcome.updated > 0).length;
  const remarks = outcomes.flatMap((outcome) => outcome.remarks);
  const left = remarks.filter(({ line }) => line !== undefined).length;
  const refused = remarks.length - left;

  const sentences = [
    outcomes.length < total && `Cancelled after ${outcomes.length} of ${count(total, "file")}`,
    updated > 0 && `Updated ${count(updated, "CHECK line")}${total > 1 ? ` in ${count(files, "file")}` : ""}`,
    left > 0 && `Left ${count(left, "failing line")} for you to judge`,
    refused > 0 && `Could not update ${total > 1 ? count(refused, "file") : "the file"}`,
  ].filter(Boolean);
  if (sentences.length === 0) return "No CHECK line needs an update.";
  const only = remarks.length === 1 ? remarks[0] : undefined;
  return sentences.join(". ") + (only ? `: ${firstLine(only.message)}` : ".");
}

export function firstLine(text: string): string {
  return text.split("\n", 1)[0] ?? "";
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
