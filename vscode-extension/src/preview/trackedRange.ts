/** Offsets into a document, in UTF-16 code units. */
export interface Span {
  start: number;
  end: number;
}

/** The part of `vscode.TextDocumentContentChangeEvent` that moves offsets. */
export interface Edit {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

/** A selection or cursor that stays on the same code while the document is edited. */
export class TrackedRange {
  private span: Span;
  /** A cursor holds on to a character of its line: the next one, or at the end of the line the previous one. */
  private readonly cursorEdge: keyof Span | undefined;

  constructor({ start, end }: Span, text: string) {
    if (start < end) {
      this.span = { start, end };
    } else if (/[^\r\n]/.test(text.charAt(start))) {
      this.span = { start, end: start + 1 };
      this.cursorEdge = "start";
    } else {
      this.span = { start: Math.max(start - 1, 0), end };
      this.cursorEdge = "end";
    }
  }

  /** Where the range is now, or undefined while all that was selected is deleted. */
  get current(): Span | undefined {
    if (this.cursorEdge) return { start: this.span[this.cursorEdge], end: this.span[this.cursorEdge] };
    return this.span.start < this.span.end ? this.span : undefined;
  }

  follow(edit: Edit): void {
    const { start, end } = this.span;
    const editStart = edit.rangeOffset;
    const editEnd = editStart + edit.rangeLength;
    const growth = edit.text.length - edit.rangeLength;

    // Text that comes back where everything was deleted, as on undo, is taken in.
    const refills = start === end && edit.rangeLength === 0 && editStart === start;
    if (refills || (editStart < end && editEnd > start)) {
      this.span = { start: Math.min(start, editStart), end: Math.max(end, editEnd) + growth };
    } else if (editEnd <= start) {
      this.span = { start: start + growth, end: end + growth };
    }
  }
}

/** One edit that covers all that differs between two texts. */
export function editBetween(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { rangeOffset: head, rangeLength: before.length - head - tail, text: after.slice(head, after.length - tail) };
}

/** Where an offset is after edits that do not overlap. One inside an edit keeps its distance from that edit's start. */
export function offsetAfter(edits: readonly Edit[], offset: number): number {
  let moved = offset;
  for (const { rangeOffset, rangeLength, text } of edits) {
    const inside = offset - rangeOffset;
    if (inside >= rangeLength && inside > 0) moved += text.length - rangeLength;
    else if (inside > text.length) moved += text.length - inside;
  }
  return moved;
}
