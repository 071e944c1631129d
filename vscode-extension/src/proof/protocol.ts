import { type Position, RequestType } from "vscode-languageclient/node";
import type { DocumentParams, PreviewParams } from "../preview/protocol";

/** The command of the code action "Why does this not simplify?". */
export const whyNotCommand = "mlird.whyNot";

export type Verdict = "differs" | "unknown" | "tested" | "proved";

export interface FunctionVerdict {
  function: string;
  verdict: Verdict;
  /** It may have several lines. A proof's has its bounds. */
  detail: string;
  hasLimits: boolean;
  /** For a difference: the index of a rewrite, or of a pass. */
  faultyStep?: number;
}

export interface Verdicts {
  /** The worst of the functions'. */
  verdict: Verdict;
  functions: FunctionVerdict[];
}

export interface ComparedSide extends DocumentParams {
  /** In a function. Without it, the functions of the same name are compared. */
  position?: Position;
}

export interface WhyNot {
  message: string;
  /** `pattern` is a C++ class. It and `reason` may be empty. */
  tries: { name: string; pattern: string; reason: string }[];
}

/** Gives null if no function changes. */
export const proveRequest = new RequestType<PreviewParams, Verdicts | null, void>("mlird/prove");
export const compareRequest = new RequestType<{ before: ComparedSide; after: ComparedSide }, Verdicts, void>(
  "mlird/compare",
);
