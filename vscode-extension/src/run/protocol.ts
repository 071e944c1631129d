import { NotificationType, type Range, RequestType, type TextDocumentPositionParams } from "vscode-languageclient/node";

/** The command of the code lens on a function. */
export const runCommand = "mlird.run";

export interface RunParams extends TextDocumentPositionParams {
  /** Each as inside `dense<...>`. One that is empty or missing is generated. */
  arguments?: string[];
  /** Also runs after each of these passes. */
  pipeline?: string;
  /** Runs nothing, so it needs no trust. */
  onlyParameters?: boolean;
}

export interface Parameter {
  name: string;
  type: string;
  /** Empty if it is generated and long. */
  value: string;
}

/** A function, as `onlyParameters` gives it. */
export interface Signature {
  function: string;
  parameters: Parameter[];
}

export interface Value {
  name: string;
  /** Of the name. */
  range: Range;
  /** Where to show the label. */
  line: number;
  label: string;
  detail: string;
  /** A lane op's result and operand in each thread. */
  lanes: string[];
  lanesBefore: string[];
}

export interface StepVerdict {
  pass: string;
  verdict: "same" | "differs" | "unknown";
  /** For `same`, if the pass changed the function. `detail` continues the word. */
  certainty?: "proved" | "tested";
  hasLimits?: boolean;
  detail: string;
}

export interface RunResult extends Signature {
  range: Range;
  output: string;
  results: string[];
  /** The buffers that it changed. */
  memory: { name: string; value: string }[];
  notes: string[];
  values: Value[];
  unreached: Range[];
  /** They end with the first that differs. */
  steps: StepVerdict[];
  /** Unless it is a refusal, the server also publishes it as a diagnostic. */
  stop?: { range: Range; message: string; refused: boolean };
}

/** Takes back the diagnostic of a run whose values are no longer shown. */
export const endRunNotification = new NotificationType<{ textDocument: { uri: string } }>("mlird/endRun");
export const runRequest = new RequestType<RunParams, RunResult, void>("mlird/run");
