import { type Range, RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";

export type Transform = "fold" | "canonicalize" | "inline";

export interface PreviewParams {
  textDocument: TextDocumentIdentifier;
  transform: Transform;
  /** Absent for the whole file. */
  range?: Range;
}

export interface PreviewResult {
  before: string;
  after: string;
  notes: string[];
}

export const previewRequest = new RequestType<PreviewParams, PreviewResult, void>("mlird/preview");

/** The command that the server's preview code actions carry. */
export const previewCommand = "mlird.preview";

export interface PreviewCommandArgument extends PreviewParams {
  title: string;
}
