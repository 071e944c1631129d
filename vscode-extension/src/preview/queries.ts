import type * as vscode from "vscode";
import { type Range, ResponseError } from "vscode-languageclient/node";
import type { Server } from "../server/server";
import { type Outcome, outcomeOfDump, outcomeOfFailure, outcomeOfPreview } from "./outcome";
import {
  type DocumentParams,
  dumpRequest,
  type PreviewCommandArgument,
  type PreviewParams,
  previewRequest,
} from "./protocol";

const provedTransforms = ["fold", "canonicalize", "inline"];

interface Target extends DocumentParams {
  /** Absent for the whole file. */
  range?: Range;
}

/** A question about a document that can be asked again after an edit. */
export interface Query extends Target {
  title: string;
  /** `target` is where the query's code is now, in `text`. */
  ask(server: Server, target: Target, token: vscode.CancellationToken, text: string): Promise<Outcome>;
}

export function previewQuery({ title, ...params }: PreviewCommandArgument): Query {
  return {
    title,
    textDocument: params.textDocument,
    range: params.range,
    async ask(server, target, token, text) {
      const request = { ...params, ...target };
      let outcome: Outcome;
      try {
        outcome = outcomeOfPreview(await server.request(previewRequest, request, token));
        if (provedTransforms.includes(params.transform)) outcome.provable = { request, text };
      } catch (error) {
        if (!(error instanceof ResponseError && error.data?.failedPass)) throw error;
        outcome = outcomeOfFailure(error.message, error.data, { request, text });
      }
      return { ...outcome, pipeline: outcome.pipeline ?? params.pipeline };
    },
  };
}

/** The same transformation, with a step for each fold, pattern and inlined call. */
export function rewritesOf(request: PreviewParams): PreviewCommandArgument {
  const [first, last] = request.range ? [request.range.start.line + 1, request.range.end.line + 1] : [];
  const scope = !first ? "of the file" : first === last ? `of the op on line ${first}` : `of lines ${first} to ${last}`;
  return { ...request, steps: true, rewrites: true, title: `Preview: rewrites ${scope}` };
}

/**
 * A failure has no steps to show, so it leaves the last assembly in place, marked as out of date.
 * `newChip` has just been set. It serves until the first answer, as the server may still be loading its settings.
 */
export function assemblyQuery({ textDocument }: DocumentParams, range?: Range, newChip?: string): Query {
  let chip = newChip;
  return {
    title: "AMD assembly",
    textDocument,
    range,
    async ask(server, target, token) {
      const result = await server.request(previewRequest, { ...target, transform: "isa", chip }, token);
      chip = undefined;
      return outcomeOfPreview(result);
    },
  };
}

export function dumpQuery({ textDocument }: DocumentParams): Query {
  return {
    title: "Dump",
    textDocument,
    async ask(server, target, token) {
      const result = await server.request(dumpRequest, { textDocument: target.textDocument, texts: false }, token);
      if (result.steps.length === 0)
        throw new Error("this file has no dumps of --mlir-print-ir-after-all, and so no steps");
      return outcomeOfDump(result);
    },
  };
}
