import { type Location, RequestType, type TextDocumentPositionParams } from "vscode-languageclient/node";
import type { DocumentParams } from "../preview/protocol";

export const showImplementationCommand = "mlird.showImplementation";
export const showTestsCommand = "mlird.showTests";

export type UseKind = "implementation" | "tests" | "examples";

export interface Use {
  location: Location;
  /** Such as "verifier". */
  role: string;
  /** The name of a method or a pattern, or the whole text of an example. It may be empty. */
  text: string;
  isGuess: boolean;
}

export interface Uses {
  /** Of the op, type, attribute or pass. */
  name: string;
  uses: Use[];
}

export const usesRequest = new RequestType<TextDocumentPositionParams & { kind: UseKind }, Uses | null, void>(
  "mlird/uses",
);
export const findClassRequest = new RequestType<DocumentParams & { name: string }, Location[], void>("mlird/findClass");
