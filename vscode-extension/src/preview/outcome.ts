// One shape for previews, pipelines and dumps, so that the same views show them all.

import type {
  DumpResult,
  Origin,
  PreviewFailure,
  PreviewParams,
  PreviewProgress,
  PreviewResult,
  StepSummary,
} from "./protocol";

export interface Snapshot {
  /** Absent until a dump's step is fetched. */
  text?: string;
  ops?: number;
  origins?: Origin[];
}

export interface Comparison {
  before: Snapshot;
  after: Snapshot;
}

export interface Step extends Comparison, StepSummary {
  milliseconds?: number;
  /** Where a dump prints this step. */
  sourceLine?: number;
  /** These three are a dump's, as in `DumpStep`. */
  function?: string;
  unknown?: boolean;
  failed?: boolean;
}

/** A request, and the source's text at the time. */
export interface Attempt {
  request: PreviewParams;
  text: string;
}

export interface Failure extends Attempt {
  pass: string;
  /** The first line of the error. The others are its notes. */
  message: string;
  notes: string[];
  reproducer?: string;
  command?: string;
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

export function outcomeOfFailure(error: string, data: PreviewFailure, attempt: Attempt): Outcome {
  const [message = "", ...notes] = error.split(/\r\n?|\n/).filter((line) => line.trim());
  const { failedPass, reproducer, command } = data;
  return { ...chain(data), notes: [], failure: { ...attempt, pass: failedPass, message, notes, reproducer, command } };
}

export function outcomeOfDump(result: DumpResult): Outcome {
  const steps = result.steps.map(({ line, ops, ...summary }) => ({
    ...summary,
    before: {},
    after: { ops },
    sourceLine: line,
  }));
  return { steps, notes: [] };
}

function chain(progress: PreviewProgress): { whole: Comparison; steps: Step[] } {
  const input: Snapshot = { text: progress.before, ops: progress.beforeOps, origins: progress.beforeOrigins };
  const steps: Step[] = [];
  const latest = () => steps.at(-1)?.after ?? input;
  for (const { after, ops, origins, ...summary } of progress.steps ?? []) {
    steps.push({ ...summary, before: latest(), after: { text: after, ops, origins } });
  }
  return { whole: { before: input, after: latest() }, steps };
}
