import { type Position, RequestType } from "vscode-languageclient/node";
import type { DocumentParams, Origin } from "../preview/protocol";
import type { Side } from "../preview/render";

/** A line of a step's text. */
export interface StepLine {
  step: number;
  side: Side;
  line: number;
}

/** A preview's input, then the result of each step. */
export interface Versions {
  versions: { text: string; origins: Origin[] }[];
}

export interface OpEvent extends StepLine {
  kind: "made" | "changed" | "moved" | "replaced" | "removed";
  /** The names of the ops that it was made from, or replaced by. */
  ops: string[];
  /** A later step whose pass may have been running, and may have done it instead. */
  otherStep?: number;
}

export interface OpHistory {
  op: string;
  events: OpEvent[];
}

export type OpHistoryParams = (DocumentParams & ({ position: Position } | StepLine)) | (Versions & StepLine);

export const opHistoryRequest = new RequestType<OpHistoryParams, OpHistory | null, void>("mlird/opHistory");
