// What the extension and the webview tell each other. The webview bundles this, so it imports nothing.

export type WaveSize = 32 | 64;

/** What a lane gets when it reads no lane. */
export type Fallback = "old" | "zero" | "undefined";

export interface LaneMap {
  op: string;
  waveSize: WaveSize;
  summary: string;
  /** The number of lanes after which the pattern repeats. */
  group: number;
  /** The lane that each lane reads. */
  sources: (number | null)[];
  otherwise: (Fallback | null)[];
}

/** The operand and the result in each lane of a run's first wave. */
export interface LaneValues {
  before: string[];
  after: string[];
}

export interface Drawing {
  map: LaneMap;
  values?: LaneValues;
  /** The op as it is written. */
  code: string;
  /** Its file and line. */
  place: string;
}

export interface PanelState {
  drawing?: Drawing;
  /** Why the drawing no longer matches the source, or why there is none. */
  problem?: string;
  /** Absent while the chip decides. */
  chosenWaveSize?: WaveSize;
}

export type PanelEvent = { type: "ready" } | { type: "reveal" } | { type: "waveSize"; size?: WaveSize };
