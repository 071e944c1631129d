import type { PreviewResult } from "./protocol";

export type Side = "before" | "after";

export interface PreviewState {
  title: string;
  /** The last result that the server gave. */
  result: PreviewResult;
  /** Why that result no longer matches the source. */
  staleReason?: string;
}

/**
 * The text of one side of the diff. The status and the notes are comments, where nothing is rendered as markup.
 * Both sides get the same ones, so they never show as a change, and the status is always one line, so the code
 * does not jump while the source goes from sound to broken and back.
 */
export function renderSide({ title, result, staleReason }: PreviewState, side: Side): string {
  const status = staleReason === undefined ? title : `Out of date: ${staleReason}`;
  const notes = result.notes.flatMap((note) => lines(`Note: ${note}`));
  const header = [lines(status)[0], ...notes].map((line) => `// ${line}\n`).join("");
  return `${header}\n${result[side]}`;
}

function lines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
