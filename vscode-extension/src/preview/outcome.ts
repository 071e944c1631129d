// One shape for previews, pipelines and dumps, so that the same views show them all.

import type {
  DumpResult,
  ListingLanguage,
  Origin,
  PreviewFailure,
  PreviewParams,
  PreviewProgress,
  PreviewResult,
  StepSummary,
} from "./protocol";

/** The `failedPass` of a lowering that leaves ops which no pass takes. */
const translationStep = "LLVM IR";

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

/** A step that leaves MLIR, so that there is nothing to compare it with. */
export interface Listing extends Snapshot {
  language: ListingLanguage;
  title: string;
  milliseconds: number;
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
  isReducible: boolean;
  reproducer?: string;
  command?: string;
  trial?: string;
}

export interface Outcome {
  /** From the input to the last result. A dump has none, since its steps may print different ops. */
  whole?: Comparison;
  steps: Step[];
  /** They follow the steps. */
  listings?: Listing[];
  notes: string[];
  /** As in `PreviewResult`. */
  patterns?: string[];
  failure?: Failure;
  /** What gave this, if it is a transformation that gets a verdict. */
  provable?: Attempt;
  /** The passes behind the steps, as typed or as a lowering found them. */
  pipeline?: string;
  /** These three are a lowering's, as in `PreviewResult`. */
  command?: string;
  runLine?: string;
  trial?: string;
  /** These two are as in `PreviewProgress`. */
  compiler?: string;
  build?: string;
}

/** The index of a step, the whole transformation, or a listing. Edits change a listing's index, so it goes by language. */
export type Part = number | "whole" | ListingLanguage;

export function isListing(part: Part): part is ListingLanguage {
  return part === "llvm" || part === "asm";
}

export function outcomeOfPreview(result: PreviewResult): Outcome {
  const chained = chain(result);
  const { whole, steps, listings } = chained;
  const { notes, patterns, command, runLine, trial } = result;
  // The whole is a diff, so it ends with the last MLIR.
  const after =
    listings.length > 0 ? whole.after : { text: result.after, origins: result.origins, ops: steps.at(-1)?.after.ops };
  return { ...chained, whole: { before: whole.before, after }, notes, patterns, command, runLine, trial };
}

export function outcomeOfFailure(error: string, data: PreviewFailure, attempt: Attempt): Outcome {
  const [message = "", ...notes] = error.split(/\r\n?|\n/).filter((line) => line.trim());
  const { failedPass: pass, reproducer, command, trial } = data;
  const failure = {
    ...attempt,
    pass,
    message,
    notes,
    isReducible: pass !== translationStep,
    reproducer,
    command,
    trial,
  };
  return { ...chain(data), notes: [], failure };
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

function chain(progress: PreviewProgress): Omit<Outcome, "notes"> & { whole: Comparison; listings: Listing[] } {
  const input: Snapshot = { text: progress.before, ops: progress.beforeOps, origins: progress.beforeOrigins };
  const steps: Step[] = [];
  const listings: Listing[] = [];
  const latest = () => steps.at(-1)?.after ?? input;
  for (const { after, ops, origins, language = "mlir", ...summary } of progress.steps ?? []) {
    if (language === "mlir") steps.push({ ...summary, before: latest(), after: { text: after, ops, origins } });
    else listings.push({ language, title: summary.pass, milliseconds: summary.milliseconds, text: after, origins });
  }
  const { pipeline, compiler, build } = progress;
  return { whole: { before: input, after: latest() }, steps, listings, pipeline, compiler, build };
}
