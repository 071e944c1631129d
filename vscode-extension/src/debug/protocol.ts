import { type CodeLens, RequestType } from "vscode-languageclient/node";
import type { DocumentParams } from "../preview/protocol";

/** The command of the "Debug" lens on a RUN line. */
export const debugTestCommand = "mlird.debugTest";

export interface RunLineParams extends DocumentParams {
  /** Where the RUN line starts. */
  line: number;
}

/** The first tool of a RUN line, with lit's substitutions made. */
export interface DebugCommand {
  program: string;
  folder: string;
  arguments: string[];
  /** For a shell. */
  gdb: string;
}

export const lensRequest = new RequestType<DocumentParams, CodeLens[] | null, void>("textDocument/codeLens");
