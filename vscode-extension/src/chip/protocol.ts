import { type Position, RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";

export interface ChipParams {
  textDocument: TextDocumentIdentifier;
  position?: Position;
}

export type ChipOrigin = "target" | "editor" | "project";

export interface ChipResult {
  chip: string | null;
  origin: ChipOrigin | null;
  /** Every chip that the server can compile for. */
  chips: string[];
}

export const chipRequest = new RequestType<ChipParams, ChipResult, void>("mlird/chip");
