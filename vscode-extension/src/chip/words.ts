import type { ChipOrigin, ChipResult } from "./protocol";

const origins: Record<ChipOrigin, { short: string; long: string }> = {
  target: { short: "target", long: "the enclosing #rocdl.target, which wins over settings" },
  editor: { short: "setting", long: "the setting mlird.chip" },
  project: { short: "project", long: ".mlird.json" },
};

export function chipLabel({ chip, origin }: ChipResult): string {
  return chip && origin ? `${chip} (${origins[origin].short})` : "No chip";
}

export function chipSentence({ chip, origin, chips }: ChipResult): string {
  if (!chip || !origin) return "No chip is set. Chip checks and assembly need one.";
  const source = `${chip} comes from ${origins[origin].long}.`;
  return chips.includes(chip) ? source : `${source} mlird cannot compile for it.`;
}
