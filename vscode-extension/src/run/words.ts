// A run's result as text.

import type { RunResult, Value } from "./protocol";

/** What is shown at the end of a line. */
export interface Label {
  line: number;
  text: string;
  kind: "value" | "stop";
}

const maxResultLength = 100;
/** A decoration collapses plain spaces. */
const gap = "\u00a0".repeat(3);

/** In characters. An extension is not told how wide an editor is. */
const editorColumns = 120;

/** After a short line, a label has about as much room as it would on a row of its own. */
export function fitsAfter(code: string, label: string): boolean {
  return code.length <= editorColumns / 3 || code.length + label.length <= editorColumns;
}

export function labelsOf({ values, results, memory, stop, range }: RunResult): Label[] {
  const texts = new Map<number, string[]>();
  const add = (line: number, text: string) => texts.set(line, [...(texts.get(line) ?? []), text]);
  for (const { line, name, label } of values) add(line, `${name} = ${label}`);
  if (results.length > 0) add(range.end.line, `returns ${clip(results.join(", "))}`);
  for (const { name, value } of memory) add(range.end.line, `leaves ${name} = ${clip(value)}`);

  const labels = [...texts].map(([line, parts]): Label => ({ line, text: oneLine(parts.join(gap)), kind: "value" }));
  if (stop) labels.push({ line: stop.range.start.line, text: oneLine(stopText(stop)), kind: "stop" });
  return labels;
}

/** The fence is longer than any in the value, so nothing in it is Markdown. */
export function hoverOf({ name, label, detail }: Value): string {
  const text = `${name} = ${label}${detail && detail !== label ? `\n\n${detail}` : ""}`;
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}plaintext\n${text}\n${fence}`;
}

/** For the output channel. */
export function reportOf(result: RunResult): string {
  const { parameters, output, results, memory, notes, stop } = result;
  const given = parameters.map(({ name, value }) => `${name} = ${value || "(generated)"}`);
  const lines = [
    `${result.function}(${given.join(", ")})`,
    ...(output ? [output.replace(/\n$/, "")] : []),
    ...results.map((value) => `Returns ${value}`),
    ...memory.map(({ name, value }) => `Leaves ${name} = ${value}`),
    ...notes.map((note) => `Note: ${note}`),
    ...(stop ? [`Line ${stop.range.start.line + 1}: ${stopText(stop)}`] : []),
  ];
  return `${lines.join("\n")}\n`;
}

/** What running after each pass showed, in a sentence. */
export function verdictSummary({ function: name, steps, stop }: RunResult): string {
  const culprit = steps.findIndex(({ verdict }) => verdict === "differs");
  if (culprit >= 0) return `Step ${culprit + 1}, ${steps[culprit]?.pass}, changes the outcome of ${name}.`;
  if (steps.every(({ verdict }) => verdict === "unknown"))
    return `No pass could be checked on ${name}${stop ? `: ${stop.message}` : "."}`;
  const words = steps.map(({ verdict, certainty }) => (verdict === "same" ? (certainty ?? "with no change") : verdict));
  const counts = ["proved", "tested", "unknown", "with no change"].flatMap((word) => {
    const count = words.filter((each) => each === word).length;
    return count > 0 ? `${count} ${word}` : [];
  });
  return `Passes on ${name}: ${counts.join(", ")}.`;
}

function stopText({ refused, message }: NonNullable<RunResult["stop"]>): string {
  return `${refused ? "cannot run" : "stopped"}: ${message}`;
}

function clip(text: string): string {
  return text.length > maxResultLength ? `${text.slice(0, maxResultLength - 1)}…` : text;
}

function oneLine(text: string): string {
  return text.replace(/[\r\n\f]+ */g, " ");
}
