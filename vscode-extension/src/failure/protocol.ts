import { NotificationType, RequestType } from "vscode-languageclient/node";
import type { DocumentParams, PreviewParams } from "../preview/protocol";

export interface Reduction {
  /** A lit test. */
  test: string;
  command: string;
  /** What the real tool does with the two, or why they are untried. */
  trial: string;
  lines: number;
  originalLines: number;
}

export const reduceRequest = new RequestType<PreviewParams, Reduction, void>("mlird/reduce");
export const reduceProgressNotification = new NotificationType<DocumentParams & Reduction>("mlird/reduceProgress");
