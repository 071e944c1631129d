import { differs, isAtFault, type Proof, proofLines } from "../proof/words";
import { type Comparison, isListing, type Listing, type Outcome, type Part } from "./outcome";

/** A change in so many lines of IR is in sight from the top, or nearly. */
const earlyLines = 10;

export type Side = keyof Comparison;

/** `previousBuild` is the `after` side, as the compiler gave it before it was rebuilt. */
export type ShownSide = Side | "previousBuild";

export interface PreviewState {
  title: string;
  /** The last answer that the server gave. */
  outcome: Outcome;
  /** The verdict on `outcome`, if that is provable. */
  proof?: Proof;
  /** The answer for the same source, before the compiler was rebuilt. */
  previousBuild?: Outcome;
  /** Why the last answer no longer matches the source. */
  staleReason?: string;
}

/**
 * The text of one side of a preview. The status and the notes are comments, where nothing is rendered as markup.
 * Both sides get the same ones, so they never show as a change, and the status is always one line, so the code
 * does not jump while the source goes from sound to broken and back.
 */
export function renderSide(state: PreviewState, part: Part, side: ShownSide, comment = "//"): string {
  if (side === "previousBuild") {
    const previous = withBuildsSwapped(state);
    if (previous) return renderSide(previous, part, "after", comment);
    return `${comment} The previous build has no result for this source. Rebuild the compiler to compare again.\n`;
  }
  const comments = header(state, part).map((line) => `${comment} ${line}\n`);
  return `${comments.join("")}\n${comparisonOf(state.outcome, part)?.[side].text ?? ""}`;
}

/** The line of the source behind a line of `renderSide`'s text. */
export function sourceLineOf(state: PreviewState, part: Part, side: ShownSide, line: number): number | undefined {
  if (side === "previousBuild") {
    const previous = withBuildsSwapped(state);
    return previous && sourceLineOf(previous, part, "after", line);
  }
  if (state.staleReason !== undefined) return undefined;
  const printedLine = printedLineOf(state, part, line);
  return comparisonOf(state.outcome, part)?.[side].origins?.find(([printed]) => printed === printedLine)?.[1];
}

/** The line of the IR at a line of `renderSide`'s text. It is negative in the header. */
export function printedLineOf(state: PreviewState, part: Part, shownLine: number): number {
  return shownLine - shownLineOf(state, part, 0);
}

export function shownLineOf(state: PreviewState, part: Part, printedLine: number): number {
  return printedLine + header(state, part).length + 1;
}

/** A diff opens at its first change, unless that would hide a failure or a difference, or a verdict for little gain. */
export function opensAtTop(state: PreviewState, part: Part): boolean {
  if (part === "whole" && state.outcome.failure) return true;
  if (verdict(state, part).length === 0) return false;
  const startOf = (side: Side) => comparisonOf(state.outcome, part)?.[side].text?.split("\n", earlyLines).join("\n");
  return differs(state.proof) || startOf("before") !== startOf("after");
}

export function partTitle({ title, outcome }: PreviewState, part: Part): string {
  if (isListing(part)) return `${title}: ${listingOf(outcome, part)?.title ?? "not reached"}`;
  return part === "whole" ? title : `Step ${part + 1}: ${outcome.steps[part]?.pass ?? "not reached"}`;
}

/** Swapped, not replaced, so that both sides of a comparison of builds get the note on the rebuild. */
function withBuildsSwapped(state: PreviewState): PreviewState | undefined {
  return (
    state.previousBuild && { ...state, outcome: state.previousBuild, previousBuild: state.outcome, proof: undefined }
  );
}

function listingOf({ listings }: Outcome, part: Part): Listing | undefined {
  return listings?.find(({ language }) => language === part);
}

export function comparisonOf(outcome: Outcome, part: Part): Comparison | undefined {
  if (isListing(part)) return { before: {}, after: listingOf(outcome, part) ?? {} };
  return part === "whole" ? outcome.whole : outcome.steps[part];
}

function header(state: PreviewState, part: Part): string[] {
  const { notes, failure } = state.outcome;
  const below = [...(failure?.notes ?? []), ...notes.flatMap((note) => lines(`Note: ${note}`))];
  return [
    ...lines(status(state, part)).slice(0, 1),
    ...verdict(state, part),
    ...(part === "whole" ? below : []),
    ...rebuildNote(state, part),
  ];
}

/** It is about the whole, so of the steps only the one at fault shows it. */
function verdict({ proof }: PreviewState, part: Part): string[] {
  if (proof === undefined) return [];
  if (part !== "whole" && !(typeof part === "number" && isAtFault(proof, part))) return [];
  return [...proofLines(proof), ...(differs(proof) ? ['See "MLIR: Reduce the Difference".'] : [])];
}

function rebuildNote({ outcome, previousBuild }: PreviewState, part: Part): string[] {
  if (!previousBuild) return [];
  const textOf = (of: Outcome) => comparisonOf(of, part)?.after.text;
  // A pass that fails can leave the same text as one that changes nothing.
  const endsAlike = part !== "whole" || outcome.failure?.message === previousBuild.failure?.message;
  const isSame = endsAlike && textOf(outcome) === textOf(previousBuild);
  const verdict = isSame ? "gives the same result." : 'changed this result.\nSee "MLIR: Compare with Previous Build".';
  return lines(`Note: the new build of ${outcome.compiler} ${verdict}`);
}

function status(state: PreviewState, part: Part): string {
  const { failure, steps } = state.outcome;
  if (state.staleReason !== undefined) return `Out of date: ${state.staleReason}`;
  const step = typeof part === "number" ? steps[part] : undefined;
  if (failure && !step && !listingOf(state.outcome, part)) return `Stopped: ${failure.message}`;
  const title = partTitle(state, part) + (step?.function ? ` on ${step.function}` : "");
  if (step?.failed) return `${title} (failed)`;
  if (step?.unknown) return `${title} (the log has only one side of it)`;
  return step?.changed === false ? `${title} (no change)` : title;
}

function lines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
