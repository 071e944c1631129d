import type { Outcome } from "./outcome";

/** Remembers what a preview gave before its compiler was rebuilt, for as long as the source has the same text. */
export class BuildHistory {
  private latest: { outcome: Outcome; source: string } | undefined;
  private previous: Outcome | undefined;

  /** Takes the outcome for the text `source`, and returns the previous build's outcome for the same text. */
  record(outcome: Outcome, source: string): Outcome | undefined {
    // A linker removes the tool before it writes it, so an outcome of no compiler can come between two builds.
    if (outcome.build === undefined) return undefined;
    const { latest } = this;
    if (latest?.source !== source || latest.outcome.compiler !== outcome.compiler) this.previous = undefined;
    else if (latest.outcome.build !== outcome.build) this.previous = latest.outcome;
    this.latest = { outcome, source };
    return this.previous;
  }
}
