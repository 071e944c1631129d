import type { LaneMap } from "../messages";

/** In pixels. Below the first, two digits are not legible. */
const minPitch = 14;
const minTurnedPitch = 12;
const maxPitch = 34;
const minWire = 24;
const maxWire = 170;

/** A long group gets a gap after each row of 16 lanes too, to count by. */
const lanesPerRow = 16;

export interface Layout {
  /** A wave that does not fit the width is cut into bands, one below the other. */
  lanesPerBand: number;
  pitch: number;
  width: number;
  /** The centre of a lane within its band. */
  x(lane: number): number;
}

/** In pixels: the smallest legible character of a value, and the space around the value. */
const minCharacter = 6;
const padding = 5;

/** The size of the font in cells of `characters`, which is at least 2. A character is 0.6 of it wide. */
export function fontSize(pitch: number, characters: number): number {
  return Math.min(characters > 2 ? (pitch - padding) / characters / 0.6 : pitch * 0.6, 13);
}

/**
 * The result is wider than `available` only if a narrower one would cut a wire or be illegible.
 * A text that runs upwards counts as one of `characters`.
 */
export function layOut(
  { sources, group }: Pick<LaneMap, "sources" | "group">,
  available: number,
  characters = 2,
): Layout {
  const legible = characters > 2 ? characters * minCharacter + padding : characters === 2 ? minPitch : minTurnedPitch;
  const run = Math.min(group, lanesPerRow);
  const groupGap = run > 4 ? 8 : 4;
  const gaps = (lanes: number) => (Math.ceil(lanes / run) - 1) * groupGap;
  const pitchFor = (lanes: number) => Math.floor((available - gaps(lanes)) / lanes);
  const staysWithin = (lanes: number) =>
    sources.every((source, lane) => source === null || Math.floor(source / lanes) === Math.floor(lane / lanes));

  let lanesPerBand = sources.length;
  while (pitchFor(lanesPerBand) < legible && lanesPerBand > Math.max(run, 8) && staysWithin(lanesPerBand / 2)) {
    lanesPerBand /= 2;
  }
  const pitch = Math.max(Math.min(pitchFor(lanesPerBand), maxPitch), legible);
  return {
    lanesPerBand,
    pitch,
    width: lanesPerBand * pitch + gaps(lanesPerBand),
    x: (lane) => ((lane % lanesPerBand) + 0.5) * pitch + Math.floor((lane % lanesPerBand) / run) * groupGap,
  };
}

/** The heights of a band's parts, from the top. */
export interface Heights {
  cell: number;
  wire: number;
  /** Of the lane numbers below the result. They are the first thing to go when space is short. */
  ruler: number;
  gap: number;
}

/** `minCell` makes room for values that are written upwards. */
export function bandHeights(bands: number, available: number, minCell = 0): Heights {
  const fit = (cell: number, ruler: number, gap: number): Heights => {
    const room = Math.floor((available + gap) / bands) - gap - 2 * cell - ruler;
    return { cell, ruler, gap, wire: Math.min(Math.max(room, minWire), maxWire) };
  };
  const roomy = fit(Math.max(22, minCell), 16, 14);
  return roomy.wire > 1.5 * minWire ? roomy : fit(Math.max(18, minCell), 0, 10);
}

export interface Plan {
  layout: Layout;
  heights: Heights;
  /** From one band to the next. */
  stride: number;
  height: number;
  font: number;
  /** Whether the cells' texts run upwards. */
  isTurned: boolean;
}

const turnedFont = 11;

/** Values that would push lanes out of the panel are turned, so that they need no wider cells than lane numbers. */
export function planFor(
  map: Pick<LaneMap, "sources" | "group">,
  width: number,
  height: number,
  characters: number,
): Plan {
  const plan = (isTurned: boolean): Plan => {
    const layout = layOut(map, width, isTurned ? 1 : characters);
    const bands = map.sources.length / layout.lanesPerBand;
    const heights = bandHeights(bands, height, isTurned ? Math.ceil(characters * turnedFont * 0.6) + padding : 0);
    const stride = 2 * heights.cell + heights.wire + heights.ruler + heights.gap;
    const font = isTurned ? Math.min(turnedFont, layout.pitch - 3) : fontSize(layout.pitch, characters);
    return { layout, heights, stride, height: bands * stride - heights.gap, font, isTurned };
  };
  const level = plan(false);
  return characters <= 2 || (level.layout.width <= width && level.height <= height) ? level : plan(true);
}
