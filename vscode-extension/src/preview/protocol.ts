import { type Range, RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";

export type Transform = "fold" | "canonicalize" | "inline" | "pipeline" | "isa";

export interface DocumentParams {
  textDocument: TextDocumentIdentifier;
}

export interface PreviewParams extends DocumentParams {
  transform: Transform;
  /** Absent for the whole file. */
  range?: Range;
  pipeline?: string;
  steps?: boolean;
  chip?: string;
}

/** A line of printed IR and the line of the source that its op came from, counted from 0. */
export type Origin = [printedLine: number, sourceLine: number];

/** What the server knows of a transformation, even of one that did not finish. */
export interface PreviewProgress {
  before: string;
  beforeOps: number;
  beforeOrigins: Origin[];
  steps?: { pass: string; after: string; ops: number; milliseconds: number; changed: boolean; origins: Origin[] }[];
}

export interface PreviewResult extends PreviewProgress {
  after: string;
  origins: Origin[];
  notes: string[];
}

/** The data of the error for a pass that failed, crashed or timed out. */
export interface PreviewFailure extends PreviewProgress {
  failedPass: string;
  reproducer?: string;
}

export interface PassesResult {
  passes: { name: string; description: string }[];
  pipelines: { name: string; pipeline: string }[];
}

export interface DumpResult {
  steps: { pass: string; line: number; before: string; after: string; changed: boolean; ops: number }[];
}

export const previewRequest = new RequestType<PreviewParams, PreviewResult, void>("mlird/preview");
export const passesRequest = new RequestType<DocumentParams, PassesResult, void>("mlird/passes");
export const dumpRequest = new RequestType<DocumentParams, DumpResult, void>("mlird/dump");

/** The command that the server's preview code actions and code lenses carry. */
export const previewCommand = "mlird.preview";

/** The command of the code lens on a dump. */
export const showDumpCommand = "mlird.showDump";

export interface PreviewCommandArgument extends PreviewParams {
  title: string;
}
