import type { Comparison, Failure, Listing, Outcome, Part, Step } from "../preview/outcome";
import type { Verdict } from "../proof/protocol";
import { isAtFault, type Proof } from "../proof/words";
import type { StepVerdict } from "../run/protocol";
import { wrap } from "./wrap";

export interface Row {
  kind: "whole" | "changed" | "unchanged" | "unknown" | "failed" | "listing" | "notice" | "added" | "removed" | "note";
  label: string;
  description: string;
  /** The diff that the row opens. */
  part: Part;
  /** A step's added and removed ops, or the lines of a text. */
  children: Row[];
  expanded?: boolean;
  verdict?: Verdict;
  /** Whether a preview's verdict names the step. */
  isSuspect?: boolean;
  /** All of the text that the row has a part of. */
  wholeText?: string;
}

export interface Filter {
  /** A part of the name of an op, a function or a pass. */
  text: string;
  onlyChanged: boolean;
}

export const noFilter: Filter = { text: "", onlyChanged: false };

/** What fits the side bar at its default width. */
const rowColumns = 36;

/**
 * What the step tree lists: the whole pipeline, each step that the filter lets through, the listings, the pass that
 * stopped it, and the notes.
 */
export function rowsOf(outcome: Outcome, filter = noFilter, verdicts: StepVerdict[] = [], proof?: Proof): Row[] {
  const { whole, steps, listings = [], notes, failure } = outcome;
  const shorten = shortener(steps.flatMap(functionsOf));
  const rows = steps.flatMap((step, index) => {
    const row = judged(stepRow(step, index, shorten), verdicts[index]);
    return filtered(isAtFault(proof, index) ? blamed(row) : row, step, filter) ?? [];
  });
  rows.push(...listings.map((listing, index) => listingRow(listing, steps.length + index)));
  if (failure) {
    rows.push(failureRow(failure, steps.length + listings.length));
  } else if (whole) {
    const total = steps.reduce((sum, step) => sum + (step.milliseconds ?? 0), 0);
    const description = join(opCount(whole), time(total));
    rows.unshift({ kind: "whole", label: "All passes", description, part: "whole", children: [] });
  }
  return [...rows, ...notes.map(noticeRow)];
}

/** Says what a filter hides, so that a short list is not taken for the whole. */
export function filterSummary({ steps }: Outcome, rows: Row[], { text, onlyChanged }: Filter): string | undefined {
  if (!text && !onlyChanged) return undefined;
  const shown = rows.filter(({ part }) => typeof part === "number").length;
  return `${shown} of ${steps.length} steps: ${join(text, onlyChanged ? "only changes" : undefined)}`;
}

function functionsOf(step: Step): string[] {
  return step.function ? [step.function] : step.functions;
}

/** A row is narrow, so `@a::@kernel` is just `@kernel` unless there is also a `@b::@kernel`. */
function shortener(paths: string[]): (path: string) => string {
  const nameOf = (path: string) => path.replace(/^.*::(?=@)/, "");
  const counts = new Map<string, number>();
  for (const name of [...new Set(paths)].map(nameOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (path) => (counts.get(nameOf(path)) === 1 ? nameOf(path) : path);
}

function stepRow(step: Step, index: number, shorten: (path: string) => string): Row {
  const kind = step.failed ? "failed" : step.unknown ? "unknown" : step.changed ? "changed" : "unchanged";
  const state = { failed: "failed", unknown: "change unknown", changed: opCount(step), unchanged: "no change" }[kind];
  const functions = functionsOf(step).map(shorten);
  const where = functions.length > 2 ? `${functions[0]} and ${functions.length - 1} more` : functions.join(", ");
  return {
    kind,
    label: `${index + 1}. ${step.pass}`,
    description: join(where, state, time(step.milliseconds)),
    part: index,
    children: [...opRows("added", step.added, index), ...opRows("removed", step.removed, index)],
  };
}

function judged(row: Row, judgement: StepVerdict | undefined): Row {
  if (!judgement) return row;
  const { certainty, detail } = judgement;
  const verdict = judgement.verdict === "same" ? certainty : judgement.verdict;
  if (!verdict) return row.kind === "unchanged" ? row : { ...row, description: join("same function", row.description) };
  const isWhole = verdict === "proved" && !judgement.hasLimits;
  return {
    ...row,
    verdict,
    description: join(isWhole ? `proved ${detail}` : verdict, row.description),
    children: [...(isWhole ? [] : textRows(detail, row.part)), ...row.children],
    // A narrow row would cut off a proof's bounds.
    expanded: verdict === "differs" || (verdict === "proved" && !isWhole),
  };
}

/** The words take a row of their own, since a rewrite's name fills the step's. */
function blamed(row: Row): Row {
  const children = [...textRows("This step is at fault.", row.part), ...row.children];
  return { ...row, verdict: "differs", isSuspect: true, children, expanded: true };
}

function listingRow({ language, title, milliseconds }: Listing, index: number): Row {
  const description = join(time(milliseconds));
  return { kind: "listing", label: `${index + 1}. ${title}`, description, part: language, children: [] };
}

function noticeRow(note: string): Row {
  const [first, ...children] = textRows(note, "whole");
  return {
    kind: "notice",
    label: first?.label ?? "",
    description: "",
    part: "whole",
    children,
    expanded: true,
    wholeText: note,
  };
}

/** A tree cuts off a long label, so a text takes a row for each line. */
function textRows(text: string, part: Part): Row[] {
  return wrap(text, rowColumns).map((label) => ({
    kind: "note",
    label,
    description: "",
    part,
    children: [],
    wholeText: text,
  }));
}

function opRows(kind: "added" | "removed", counts: Record<string, number>, part: Part): Row[] {
  return Object.entries(counts)
    .sort(([, a], [, b]) => b - a)
    .map(([label, count]) => ({ kind, label, description: `${count} ${kind}`, part, children: [] }));
}

function failureRow({ pass, message, notes }: Failure, index: number): Row {
  const children = notes.map(
    (note): Row => ({ kind: "note", label: note.trim(), description: "", part: "whole", children: [] }),
  );
  return {
    kind: "failed",
    label: `${index + 1}. ${pass}`,
    description: message,
    part: "whole",
    children,
    expanded: true,
  };
}

/** A step that is found by its ops opens to show just those. */
function filtered(row: Row, step: Step, { text, onlyChanged }: Filter): Row | undefined {
  if (row.verdict === "differs") return row;
  if (onlyChanged && row.kind === "unchanged") return undefined;
  if (!text) return row;
  const matches = (name: string) => name.toLowerCase().includes(text.toLowerCase());
  const children = row.children.filter(({ kind, label }) => kind !== "note" && matches(label));
  if (children.length > 0) return { ...row, children, expanded: true };
  return [step.pass, step.function ?? "", ...step.functions].some(matches) ? row : undefined;
}

function opCount({ before, after }: Comparison): string | undefined {
  if (after.ops === undefined) return undefined;
  const count = `${after.ops} ${after.ops === 1 ? "op" : "ops"}`;
  return before.ops === undefined || before.ops === after.ops ? count : `${before.ops} → ${count}`;
}

function time(milliseconds: number | undefined): string | undefined {
  if (milliseconds === undefined) return undefined;
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return milliseconds < 0.1 ? "<0.1 ms" : `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
}

function join(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
