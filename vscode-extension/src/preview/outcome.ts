// One shape for previews, pipelines and dumps, so that the same views show them all.

import type { DumpResult, Origin, PreviewFailure, PreviewProgress, PreviewResult } from "./protocol";

export interface Snapshot {
  text: string;
  ops?: number;
  origins?: Origin[];
}

export interface Comparison {
  before: Snapshot;
  after: Snapshot;
}

export interface Step extends Comparison {
  pass: string;
  changed: boolean;
  milliseconds?: number;
  /** Where a dump prints this step. */
  sourceLine?: number;
}

export interface Failure {
  pass: string;
  message: string;
  reproducer?: string;
}

export interface Outcome {
  /** From the input to the last result. A dump has none, since its steps may print different ops. */
  whole?: Comparison;
  steps: Step[];
  notes: string[];
  failure?: Failure;
}

/** The index of a step, or the whole transformation. */
export type Part = number | "whole";

export function outcomeOfPreview(result: PreviewResult): Outcome {
  const { whole, steps } = chain(result);
  const after = { text: result.after, origins: result.origins, ops: steps.at(-1)?.after.ops };
  return { whole: { before: whole.before, after }, steps, notes: result.notes };
}

export function outcomeOfFailure(message: string, data: PreviewFailure): Outcome {
  return { ...chain(data), notes: [], failure: { pass: data.failedPass, message, reproducer: data.reproducer } };
}

export function outcomeOfDump(result: DumpResult): Outcome {
  const steps = result.steps.map(({ pass, line, before, after, changed, ops }) => ({
    pass,
    changed,
    before: { text: before },
    after: { text: after, ops },
    sourceLine: line,
  }));
  return { steps, notes: [] };
}

function chain(progress: PreviewProgress): { whole: Comparison; steps: Step[] } {
  const input: Snapshot = { text: progress.before, ops: progress.beforeOps, origins: progress.beforeOrigins };
  const steps: Step[] = [];
  const latest = () => steps.at(-1)?.after ?? input;
  for (const { pass, changed, milliseconds, after, ops, origins } of progress.steps ?? []) {
    steps.push({ pass, changed, milliseconds, before: latest(), after: { text: after, ops, origins } });
  }
  return { whole: { before: input, after: latest() }, steps };
}
