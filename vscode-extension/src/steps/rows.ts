import type { Comparison, Outcome, Part } from "../preview/outcome";

export interface Row {
  kind: "whole" | "changed" | "unchanged" | "failed";
  label: string;
  description: string;
  /** The diff that the row opens. */
  part: Part;
}

/** What the step tree lists: the whole pipeline, each step, and the pass that stopped it. */
export function rowsOf({ whole, steps, failure }: Outcome): Row[] {
  const rows = steps.map(
    (step, index): Row => ({
      kind: step.changed ? "changed" : "unchanged",
      label: `${index + 1}. ${step.pass}`,
      description: join(step.changed ? opCount(step) : "no change", time(step.milliseconds)),
      part: index,
    }),
  );
  if (failure) {
    const label = `${steps.length + 1}. ${failure.pass}`;
    rows.push({ kind: "failed", label, description: failure.message, part: "whole" });
  } else if (whole) {
    const total = steps.reduce((sum, step) => sum + (step.milliseconds ?? 0), 0);
    rows.unshift({ kind: "whole", label: "All passes", description: join(opCount(whole), time(total)), part: "whole" });
  }
  return rows;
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
