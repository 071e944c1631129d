import { type Range, RequestType, type TextDocumentPositionParams } from "vscode-languageclient/node";
import type { LaneMap, WaveSize } from "./messages";

export interface LanesParams extends TextDocumentPositionParams {
  waveSize?: WaveSize;
}

export interface LanesResult extends LaneMap {
  range: Range;
}

/** The result is null when the position is not on a lane op. */
export const lanesRequest = new RequestType<LanesParams, LanesResult | null, void>("mlird/lanes");
