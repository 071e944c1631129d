import type { ChipOrigin, ChipResult } from "./protocol";

const origins: Record<ChipOrigin, { short: string; long: string }> = {
  target: { short: "target", long: "the enclosing #rocdl.target, which wins over settings" },
  editor: { short: "setting", long: "the setting mlird.chip" },
  project: { short: "project", long: ".mlird.json" },
};

/** LLVM's features may follow a chip's name, as in `gfx1100:+wavefrontsize64`. */
export function isKnownChip(chip: string, chips: string[]): boolean {
  return chips.includes(chip.replace(/:.*/, ""));
}

export function chipLabel({ chip, origin }: ChipResult): string {
  return chip && origin ? `${chip} (${origins[origin].short})` : "No chip";
}

export function chipSentence({ chip, origin, chips }: ChipResult): string {
  if (!chip || !origin) return "No chip is set. Chip checks and assembly need one.";
  const source = `${chip} comes from ${origins[origin].long}.`;
  return isKnownChip(chip, chips) ? source : `${source} mlird cannot compile for it.`;
}
