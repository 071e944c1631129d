import { type Range, RequestType, type WorkspaceEdit } from "vscode-languageclient/node";
import type { DocumentParams } from "../preview/protocol";

/** The command of the code lens on a RUN line. */
export const runTestCommand = "mlird.runTest";

export interface FoundTest {
  uri: string;
  /** Of the first RUN line. */
  range: Range;
}

export interface LineMessage {
  range: Range;
  message: string;
}

export interface Verdict {
  /** A test is refused if it cannot be run exactly. */
  status: "passed" | "failed" | "skipped" | "refused";
  message: string;
  output: string;
  milliseconds: number;
  failures: LineMessage[];
}

export interface CheckUpdate {
  edit: WorkspaceEdit | null;
  updated: number;
  /** The failing lines that the user must judge. */
  left: LineMessage[];
}

/** Takes files and folders, and reads them from disk. */
export const findTestsRequest = new RequestType<{ uris: string[] }, { tests: FoundTest[] }, void>("mlird/findTests");
export const runTestRequest = new RequestType<DocumentParams, Verdict, void>("mlird/runTest");
export const updateChecksRequest = new RequestType<DocumentParams, CheckUpdate, void>("mlird/updateChecks");
