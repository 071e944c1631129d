import { type Range, RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";

export type Transform = "fold" | "canonicalize" | "inline" | "pipeline" | "lower" | "isa";

/** What a lowering translates MLIR into. */
export type ListingLanguage = "llvm" | "asm";

export interface DocumentParams {
  textDocument: TextDocumentIdentifier;
}

export interface PreviewParams extends DocumentParams {
  transform: Transform;
  /** Absent for the whole file. */
  range?: Range;
  /** Takes all of the chunk that `range` is in. */
  wholeChunk?: boolean;
  pipeline?: string;
  steps?: boolean;
  /** With `steps`: each fold, pattern and inlined call is one. */
  rewrites?: boolean;
  chip?: string;
}

/** A line of printed IR and the line of the source that its op came from, counted from 0. */
export type Origin = [printedLine: number, sourceLine: number];

/** What a step did, in a preview or a dump. */
export interface StepSummary {
  pass: string;
  changed: boolean;
  /** Counts, by the names of ops. */
  added: Record<string, number>;
  removed: Record<string, number>;
  /** The symbol paths that changed, such as `@a::@kernel`. */
  functions: string[];
}

export interface PreviewStep extends StepSummary {
  after: string;
  language?: "mlir" | ListingLanguage;
  ops: number;
  milliseconds: number;
  origins: Origin[];
}

/** What the server knows of a transformation, even of one that did not finish. */
export interface PreviewProgress {
  before: string;
  beforeOps: number;
  beforeOrigins: Origin[];
  steps?: PreviewStep[];
  /** The passes that a lowering found. */
  pipeline?: string;
  /** The name of the project's compiler, if that ran the passes. */
  compiler?: string;
  /** Changes when the compiler is rebuilt. */
  build?: string;
}

export interface PreviewResult extends PreviewProgress {
  after: string;
  origins: Origin[];
  notes: string[];
  /** The C++ classes of the rewrite patterns that the notes name. */
  patterns?: string[];
  /** These two repeat a lowering, in a shell and in a lit test. */
  command?: string;
  runLine?: string;
  /** What the real tool does with them, or why they are untried. */
  trial?: string;
}

/** The data of the error for a pass that failed, crashed or timed out. */
export interface PreviewFailure extends PreviewProgress {
  failedPass: string;
  reproducer?: string;
  /** For a shell. */
  command?: string;
  trial?: string;
}

export interface DumpStep extends StepSummary {
  line: number;
  /** What was dumped. Empty for an unnamed module. */
  function: string;
  /** The log has only one side of the step. */
  unknown: boolean;
  failed: boolean;
  ops: number;
}

export interface DumpResult {
  steps: DumpStep[];
}

export const previewRequest = new RequestType<PreviewParams, PreviewResult, void>("mlird/preview");
export const dumpRequest = new RequestType<DocumentParams & { texts: false }, DumpResult, void>("mlird/dump");
export const dumpStepRequest = new RequestType<
  DocumentParams & { step: number },
  { before: string; after: string },
  void
>("mlird/dumpStep");

/** The command that the server's preview code actions and code lenses carry. */
export const previewCommand = "mlird.preview";

export interface PreviewCommandArgument extends PreviewParams {
  title: string;
}
