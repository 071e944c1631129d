import { RequestType } from "vscode-languageclient/node";
import type { DocumentParams } from "../preview/protocol";

/** How much of the file has been verified. */
export type Reach = "full" | "partial" | "pending";

export interface Judge {
  /** Such as `MLIR 22` or `fir-opt`. */
  label: string;
  detail: string;
  reach: Reach;
  /** The name of the compiler that `useToolCommand` would put to use. */
  offer?: string;
}

/** The result is null while the server is not ready for the file. */
export const judgeRequest = new RequestType<DocumentParams, Judge | null, void>("mlird/judge");

/** The server's command that writes the offered compiler into `.mlird.json`. */
export const useToolCommand = "mlird.useTool";
