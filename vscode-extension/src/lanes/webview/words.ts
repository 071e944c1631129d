import type { Fallback, LaneMap } from "../messages";

/** No mark is a bare number, which would read as a lane. */
export const fallbacks: Record<Fallback, { mark: string; meaning: string }> = {
  old: { mark: "=", meaning: "keeps the old value" },
  zero: { mark: "∅", meaning: "gets zero" },
  undefined: { mark: "?", meaning: "gets an undefined value" },
};

type Reads = Pick<LaneMap, "sources" | "otherwise">;

export function fallbackOf({ sources, otherwise }: Reads, lane: number): Fallback | undefined {
  return sources[lane] === null ? (otherwise[lane] ?? "undefined") : undefined;
}

export function readersOf({ sources }: Reads, lane: number): number[] {
  return sources.flatMap((source, reader) => (source === lane ? [reader] : []));
}

export function describeResult(map: Reads, lane: number): string {
  const fallback = fallbackOf(map, lane);
  if (fallback) return `Lane ${lane} ${fallbacks[fallback].meaning}.`;
  return `Lane ${lane} reads ${map.sources[lane] === lane ? "itself" : `lane ${map.sources[lane]}`}.`;
}

export function describeSource(map: Reads, lane: number): string {
  const readers = readersOf(map, lane);
  if (readers.length === 0) return `No lane reads lane ${lane}.`;
  return `Lane ${lane} is read by ${readers.length === 1 ? "lane" : "lanes"} ${runs(readers)}.`;
}

const cellCharacters = 6;

/** A workgroup may be smaller than a wave, which leaves lanes with no value. */
export function cellText(value = ""): string {
  return value.length > cellCharacters ? `${value.slice(0, cellCharacters - 1)}…` : value;
}

/** Such as "0–7, 9". */
function runs(lanes: number[]): string {
  const firsts = lanes.filter((lane) => !lanes.includes(lane - 1));
  const lasts = lanes.filter((lane) => !lanes.includes(lane + 1));
  return firsts.map((first, index) => (first === lasts[index] ? first : `${first}–${lasts[index]}`)).join(", ");
}
