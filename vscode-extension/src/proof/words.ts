// Verdicts as text.

import type { FunctionVerdict, Verdict, Verdicts } from "./protocol";

/** The server's answer, or else a line that says why there is none. */
export type Proof = Verdicts | string;

/** From the worst to the best. */
const words: Record<Verdict, string> = { differs: "Differs", unknown: "Unknown", tested: "Tested", proved: "Proved" };

const maxNames = 4;
const maxGroups = 12;

export function differs(proof: Proof | undefined): proof is Verdicts {
  return typeof proof === "object" && proof.verdict === "differs";
}

/** The worst comes first. Functions that fare alike share their lines, so each verdict keeps its own bounds. */
export function proofLines(proof: Proof): string[] {
  if (typeof proof === "string") return [proof.replace(/\s*[\r\n]\s*/g, " ")];
  const groups = groupsOf(proof);
  const lines = groups.slice(0, maxGroups).flatMap(({ verdict, detail, names }) => {
    const more = names.length > maxNames ? ` and ${names.length - maxNames} more` : "";
    const text = `${words[verdict]} (${names.slice(0, maxNames).join(", ")}${more}): ${detail}`;
    return text.split(/\r\n?|\n/).map((line, index) => (index > 0 ? `  ${line}` : line));
  });
  const left = groups.slice(maxGroups).flatMap(({ names }) => names).length;
  return left > 0 ? [...lines, `And ${left} more, with no worse verdict.`] : lines;
}

/** For where there is no room for the bounds. */
export function shortVerdict({ verdict, functions }: Verdicts): string {
  if (verdict !== "proved") return words[verdict];
  return functions.some(({ hasLimits }) => hasLimits) ? "Proved, with limits" : "Proved for all inputs";
}

export function isAtFault(proof: Proof | undefined, step: number): boolean {
  return differs(proof) && proof.functions.some(({ faultyStep }) => faultyStep === step);
}

function groupsOf({ functions }: Verdicts): (FunctionVerdict & { names: string[] })[] {
  const groups = new Map<string, FunctionVerdict & { names: string[] }>();
  for (const each of functions) {
    const key = `${each.verdict} ${each.detail}`;
    const group = groups.get(key) ?? { ...each, names: [] };
    group.names.push(each.function);
    groups.set(key, group);
  }
  const rank = ({ verdict }: FunctionVerdict) => Object.keys(words).indexOf(verdict);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}
