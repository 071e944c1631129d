import { RequestType } from "vscode-languageclient/node";
import type { DocumentParams } from "../preview/protocol";

export interface Pass {
  name: string;
  description: string;
  /** Markdown, with the options. */
  documentation: string;
}

export interface PassesResult {
  passes: Pass[];
  pipelines: { name: string; pipeline: string }[];
}

/** Choosing an item gives `prefix` and its label. */
export interface PipelineCompletion {
  prefix: string;
  items: { label: string; description: string }[];
  problems: string[];
}

export const passesRequest = new RequestType<DocumentParams, PassesResult, void>("mlird/passes");
export const completePipelineRequest = new RequestType<DocumentParams & { text: string }, PipelineCompletion, void>(
  "mlird/completePipeline",
);
