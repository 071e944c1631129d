// What the pass picker lists for a text.

import type { Pass, PassesResult, PipelineCompletion } from "./protocol";

export interface Choice {
  /** A completion replaces the text. Every other kind runs its pipeline. */
  kind: "recent" | "named" | "pass" | "typed" | "completion" | "problem";
  label: string;
  description?: string;
  detail?: string;
  pipeline: string;
  pass?: Pass;
}

/** About what fits into a row. */
const problemWidth = 72;

/** Words search the passes. A text with the punctuation of a pipeline or of flags is completed. */
export function isPipeline(text: string): boolean {
  return /[,({=]|(^|\s)-/.test(text);
}

export function listedChoices({ passes, pipelines }: PassesResult, recent: string[]): Choice[] {
  return [
    ...recent.map((pipeline): Choice => ({ kind: "recent", label: pipeline, description: "recently used", pipeline })),
    ...pipelines.map(({ name, pipeline }): Choice => ({ kind: "named", label: name, description: pipeline, pipeline })),
    ...passes.map(
      (pass): Choice => ({ kind: "pass", label: pass.name, description: pass.description, pipeline: pass.name, pass }),
    ),
  ];
}

/** `active` is the choice that Enter takes. Without one, that is the search's best match. */
export function choicesFor(
  text: string,
  listed: Choice[],
  completion?: PipelineCompletion,
): { choices: Choice[]; active?: Choice } {
  const pipeline = text.trim();
  if (!pipeline) return { choices: listed };
  const problems = (completion?.problems ?? []).map((problem) => problemChoice(problem, pipeline));

  if (!isPipeline(text)) {
    const word = pipeline.toLowerCase();
    const isFound = listed.some(({ label, description }) => `${label} ${description}`.toLowerCase().includes(word));
    // VS Code ranks by label, so this one gets a label that does not match the search.
    const typed: Choice = { kind: "typed", label: "Run as typed", description: pipeline, pipeline };
    return { choices: [...listed, typed, ...(isFound ? [] : problems)] };
  }

  const typed: Choice = { kind: "typed", label: pipeline, description: "as typed", pipeline };
  const offered = completion ? completionChoices(completion, listed) : [];
  const isWhole = offered.some((choice) => choice.pipeline === text);
  const isHalfTyped = !isWhole && completion?.prefix !== text;
  const recent = listed.filter((choice) => choice.kind === "recent" && choice.pipeline !== pipeline);
  return { choices: [typed, ...problems, ...offered, ...recent], active: (isHalfTyped && offered[0]) || typed };
}

function completionChoices({ prefix, items }: PipelineCompletion, listed: Choice[]): Choice[] {
  const passes = new Map(listed.map(({ pass }) => [pass?.name, pass]));
  return items.map(({ label, description }) => ({
    kind: "completion",
    label,
    detail: description,
    pipeline: prefix + label,
    pass: passes.get(label.replace(/^-+/, "")),
  }));
}

/** A row cuts off a long label, and with it the suggestion at its end. So the rest goes on the row's second line. */
function problemChoice(problem: string, pipeline: string): Choice {
  const line = problem.replace(/\s+/g, " ");
  const cut = line.length > problemWidth ? line.lastIndexOf(" ", problemWidth) : -1;
  if (cut <= 0) return { kind: "problem", label: line, pipeline };
  return { kind: "problem", label: line.slice(0, cut), detail: line.slice(cut + 1), pipeline };
}
