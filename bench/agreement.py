#!/usr/bin/env python3
"""Damages valid programs at random, and compares the verdicts of `mlird check` and mlir-opt.

The programs are the short chunks and top-level functions of a folder's files that mlir-opt accepts. The trials:

  plain    one change
  padded   one change, with every region padded to over 16 KB
  unknown  one change, after some ops and a type have been given to a dialect that nobody has
  several  five slips on different lines, each of which alone makes mlir-opt blame its line; none needs what
           another's op says, if that no longer parses

A mutant on which mlir-opt crashes is left out. Each disagreement is saved as a file. The exit status is 1 if
there is a false error, or if over 1 in 100 errors is missed or over 1 in 100 sets of slips loses one.
"""

import argparse
import random
import re
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import mutants
from judges import Error, ask_mlird, ask_opt, save

MAX_LINES = 60
SLIPS = 5
TRIES_PER_PROGRAM = 100
TOLERANCE = 0.01
UNKNOWN_SYNTAX = "not found for custom op"
# A line with one of these errors still parses.
PARSES = re.compile(r"^'[\w.]+' op |^use of |^type of return|does not dominate")

# What mlir-opt says only because it lacks the dialect, whose ops and types could have the trait or interface that
# is asked for. This list is model-labelled.
DIALECT_COULD_ANSWER = re.compile(
    r"must be .*, but got '.*!acme|(dimension|symbol)( or symbol)? (id|identifier)|cannot be used as a symbol"
    r"|invalid (memref|kind of type)|vector elements must be|expected parent op with \w+ interface"
    r"|requires an ancestor op with|floating point value not valid|expected integer or float type, got: '!acme"
)


@dataclass
class Run:
    mlird: str
    opt: str
    output: Path
    rng: random.Random
    count: int

    def accepted(self, programs: list[str], *flags: str) -> dict[str, str]:
        """Those that mlir-opt accepts, with what it prints for each."""
        opinions = ask_opt(self.opt, programs, *flags)
        return {each: said.output for each, said in zip(programs, opinions, strict=True) if said and said.output}

    def save(self, name: str, program: str, errors: list[Error]) -> None:
        save(self.output / f"{name}.mlir", program, errors)


def lacks_only_the_dialect(program: str, message: str) -> bool:
    # MLIR looks up no symbol from inside an unknown op, which might be a symbol table.
    if missing := re.search(r"'@?(\w+)' does not reference a valid", message):
        return bool(re.search(rf'(func\.func|global)[^(\n]* @{missing[1]}\b|sym_name = "{missing[1]}"', program))
    return UNKNOWN_SYNTAX in message or "acme" in program and bool(DIALECT_COULD_ANSWER.search(message))


def compare(run: Run, trial: str, valid: list[str], finish: Callable[[str], str] = str) -> bool:
    changed = sorted({mutants.mutate(run.rng.choice(valid), run.rng) for _ in range(run.count)} - set(valid))
    run.rng.shuffle(changed)
    programs = list(map(finish, changed))
    counts: Counter[str] = Counter()
    for program, theirs, ours in zip(programs, ask_opt(run.opt, programs), ask_mlird(run.mlird, programs), strict=True):
        if theirs is None:
            outcome = "crashes-mlir-opt"
        elif theirs.output:
            outcome = "false-error" if ours else "both-accept"
        elif ours:
            outcome = "both-reject"
        elif theirs.error and lacks_only_the_dialect(program, theirs.error.message):
            outcome = "dialect-could-answer"
        else:
            outcome = "missed"
        counts[outcome] += 1
        if theirs and outcome in ("false-error", "missed", "dialect-could-answer"):
            run.save(f"{trial}-{outcome}-{counts[outcome]}", program, [theirs.error] if theirs.error else ours)
    print(f"{trial}: {len(programs)} mutants of {len(valid)} programs:", dict(sorted(counts.items())))
    return not counts["false-error"] and counts["missed"] <= TOLERANCE * counts["both-reject"] > 0


def with_unknown_dialect(run: Run, valid: list[str]) -> list[str]:
    generic = list(run.accepted(valid, "--mlir-print-op-generic").values())
    foreign = {mutants.make_foreign(run.rng.choice(generic), run.rng) for _ in range(run.count // 2)}
    return sorted({each for each in run.accepted(sorted(foreign)).values() if "acme" in each})


def several(run: Run, valid: list[str]) -> bool:
    long = [each for each in valid if each.count("\n") > 2 * SLIPS]
    chosen = [run.rng.choice(long) for _ in range(run.count // 10)]
    tries = [(index, mutants.slip(each, run.rng)) for index, each in enumerate(chosen * TRIES_PER_PROGRAM)]
    slips = [(index % len(chosen), slip) for index, slip in tries if slip]
    alone = [mutants.apply(chosen[index], [slip]) for index, slip in slips]
    sets: list[dict[mutants.Mistake, bool]] = [{} for _ in chosen]
    for (index, slip), theirs in zip(slips, ask_opt(run.opt, alone), strict=True):
        if not theirs or not theirs.error or theirs.error.line != slip.line or UNKNOWN_SYNTAX in theirs.error.message:
            continue
        garbles = not PARSES.search(theirs.error.message)
        if len(sets[index]) < SLIPS and not any(
            other.line == slip.line
            or (other_garbles and mutants.needs(chosen[index], slip, other))
            or (garbles and mutants.needs(chosen[index], other, slip))
            for other, other_garbles in sets[index].items()
        ):
            sets[index][slip] = garbles

    full = [(each, list(found)) for each, found in zip(chosen, sets, strict=True) if len(found) == SLIPS]
    programs = [mutants.apply(*each) for each in full]
    losing = extra = 0
    for program, (original, made), ours in zip(programs, full, ask_mlird(run.mlird, programs), strict=True):
        blamed = {error.line for error in ours}
        ops = [mutants.lines_of_op(original, slip.line) for slip in made]
        lost = [Error(lines.start, "lost") for lines in ops if blamed.isdisjoint(lines)]
        extra += len(blamed.difference(*ops))
        losing += bool(lost)
        if lost:
            run.save(f"several-{losing}", program, lost + ours)
    print(f"several: {losing} of {len(full)} sets of {SLIPS} slips lose one; {extra} errors are in other ops")
    return losing <= TOLERANCE * len(full) > 0


TRIALS: dict[str, Callable[[Run, list[str]], bool]] = {
    "plain": lambda run, valid: compare(run, "plain", valid),
    "padded": lambda run, valid: compare(run, "padded", valid, mutants.pad),
    "unknown": lambda run, valid: compare(run, "unknown", with_unknown_dialect(run, valid)),
    "several": several,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird")
    parser.add_argument("folder", type=Path, help="of .mlir files")
    parser.add_argument("output", type=Path, help="a folder for the disagreements")
    parser.add_argument("--trial", choices=TRIALS, action="append", help="all by default")
    parser.add_argument("--opt", default="mlir-opt-22")
    parser.add_argument("--mutants", type=int, default=20_000, help="for each trial; a tenth as many sets of slips")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)

    texts = [path.read_text(errors="replace") for path in options.folder.rglob("*.mlir")]
    found = {each for text in texts for each in mutants.programs_in(text, MAX_LINES)}
    run = Run(options.mlird, options.opt, options.output, random.Random(), options.mutants)
    # Only mlir-opt has MLIR's test dialect.
    valid = list(run.accepted(sorted(each for each in found if not re.search(r"test[._]", each))))
    held = []
    for trial in options.trial or TRIALS:
        run.rng.seed(options.seed)
        held.append(TRIALS[trial](run, valid))
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
