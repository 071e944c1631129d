// VS Code leaves a diff blank while it compares the characters of each run of changed lines, for up to 5 s.
// That takes time in the square of the characters that differ in the run.

const maxDistance = 10_000;

/** VS Code joins two runs across a line as short as `}`. */
const shortLine = 4;

export function isTooCostlyToDiff(before: string, after: string): boolean {
  const [old, now] = [linesOf(before), linesOf(after)];
  const [removed, added] = [changedRuns(old, new Set(now)), changedRuns(now, new Set(old))];
  // Lines whose values were only renumbered are cheap.
  const share = shareOfUnmatchedWords(removed.flat(), added.flat());
  const runs = [...removed, ...added];
  const ofCharacters = runs.reduce((sum, run) => sum + (share * run.join("").length) ** 2, 0);
  return ofCharacters + runs.flat().length ** 2 > maxDistance ** 2;
}

function linesOf(text: string): string[] {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(({ length }) => length > shortLine);
}

function changedRuns(lines: string[], others: Set<string>): string[][] {
  const runs: string[][] = [[]];
  for (const line of lines) {
    if (others.has(line)) runs.push([]);
    else runs.at(-1)?.push(line);
  }
  return runs;
}

/** By their lengths. */
function shareOfUnmatchedWords(removed: string[], added: string[]): number {
  const balances = new Map<string, number>();
  let total = 0;
  for (const lines of [removed, added]) {
    for (const word of lines.join(" ").match(/\w+/g) ?? []) {
      balances.set(word, (balances.get(word) ?? 0) + (lines === added ? word.length : -word.length));
      total += word.length;
    }
  }
  return [...balances.values()].reduce((sum, balance) => sum + Math.abs(balance), 0) / Math.max(total, 1);
}
