// Translates between a preview's parts and the steps that `mlird/opHistory` speaks of.

import type { Outcome, Part } from "../preview/outcome";
import type { Side } from "../preview/render";
import type { OpEvent, OpHistory, StepLine, Versions } from "./protocol";

export interface Entry {
  kind: OpEvent["kind"] | "start" | "end";
  label: string;
  description: string;
  /** The diff that the entry opens, and the line of its IR. */
  target?: { part: Part; side: Side; line: number };
}

const prepositions: Record<OpEvent["kind"], string> = {
  made: "from",
  changed: "to",
  moved: "to",
  replaced: "by",
  removed: "with",
};

/** A preview without steps counts as one step. A dump has no versions, since the server has its text. */
export function versionsOf({ whole, steps }: Outcome): Versions | undefined {
  if (!whole) return undefined;
  const results = steps.length > 0 ? steps.map(({ after }) => after) : [whole.after];
  return { versions: [whole.before, ...results].map(({ text = "", origins = [] }) => ({ text, origins })) };
}

export function stepLineOf({ steps }: Outcome, part: Part, side: Side, line: number): StepLine {
  if (typeof part === "number") return { step: part, side, line };
  return { step: side === "before" ? 0 : Math.max(steps.length - 1, 0), side, line };
}

/** `title` names the one step of a preview that has no steps. */
export function entriesOf({ events }: OpHistory, { steps }: Outcome, title: string): Entry[] {
  const entries = events.map(({ step, kind, side, line, ops, otherStep }): Entry => {
    const pass = steps[step]?.pass;
    const other = otherStep === undefined ? "" : `, or ${otherStep + 1}. ${steps[otherStep]?.pass}`;
    return {
      kind,
      label: pass === undefined ? title : `${step + 1}. ${pass}${other}`,
      description: ops.length > 0 ? `${kind} ${prepositions[kind]} ${[...new Set(ops)].join(", ")}` : kind,
      target: { part: pass === undefined ? "whole" : step, side, line },
    };
  });
  if (!events.some(({ kind }) => kind === "made")) {
    entries.unshift({ kind: "start", label: "There from the start", description: "" });
  }
  if (events.length === 0) entries.push({ kind: "end", label: "No step changed it", description: "" });
  return entries;
}
