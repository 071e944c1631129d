#!/usr/bin/env python3
"""Compares mlird, set up with a project's compiler, to that compiler itself.

The programs are the chunks and top-level functions of a folder's files that the compiler accepts. The trials:

  one       one change; the verdicts must be the same
  several   five slips on different lines, each of which alone makes the compiler blame its line
  previews  canonicalization; the compiler must print mlird's result as it prints its own
  speed     the time from an edit in a large file to its error, beside the compiler's on that file and a peer's

Each disagreement is saved as a file. The exit status is 1 if a verdict or a preview differs, or if over 1 in 10 of
the slips is not found.
"""

import argparse
import json
import random
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import mutants
from judges import Error, ask_mlird, ask_opt, save
from session import Session, since

MAX_LINES = 200
SLIPS, TRIES_PER_PROGRAM, TOLERANCE = 5, 60, 0.1
LARGE_FILE_BYTES = 2 << 20
# The compiler is asked with these flags, so mlird must be too.
HEADER = "// RUN: acme-opt --split-input-file --allow-unregistered-dialect\n"


@dataclass
class Run:
    mlird: str
    opt: str
    peer: str | None
    project: Path
    output: Path
    rng: random.Random
    count: int

    def ours(self, programs: list[str]) -> list[list[Error]]:
        return ask_mlird(self.mlird, programs, self.project, "--trust")


def one(run: Run, valid: list[str]) -> bool:
    changes = (mutants.mutate, mutants.garble)
    programs = sorted({run.rng.choice(changes)(run.rng.choice(valid), run.rng) for _ in range(run.count)})
    programs = [each for each in programs if each.startswith(HEADER) and each.endswith("\n")]
    counts: Counter[str] = Counter()
    for program, theirs, ours in zip(programs, ask_opt(run.opt, programs), run.ours(programs), strict=True):
        if theirs is None:
            outcome = "crashes-the-compiler"
        elif theirs.output:
            outcome = "false-error" if ours else "both-accept"
        elif not ours:
            outcome = "missed"
        elif theirs.error and theirs.error.line not in {each.line for each in ours}:
            # mlird blames a lost brace, and not the place where a parser stumbles over it.
            outcome = "blames-another-line" if program.count("{") == program.count("}") else "both-reject"
        else:
            outcome = "both-reject"
        counts[outcome] += 1
        if theirs and outcome not in ("both-accept", "both-reject"):
            save(run.output / f"{outcome}-{counts[outcome]}.mlir", program, [*filter(None, [theirs.error]), *ours])
    print(f"one: {len(programs)} mutants of {len(valid)} programs:", dict(sorted(counts.items())))
    return not counts["false-error"] and not counts["missed"] and counts["both-reject"] > 0


def several(run: Run, valid: list[str]) -> bool:
    long = [each for each in valid if each.count("\n") > 4 * SLIPS]
    chosen = [run.rng.choice(long) for _ in range(run.count // 20)]
    tries = [
        (index % len(chosen), mutants.slip(each, run.rng)) for index, each in enumerate(chosen * TRIES_PER_PROGRAM)
    ]
    slips = [(index, slip) for index, slip in tries if slip]
    sets: list[dict[int, mutants.Mistake]] = [{} for _ in chosen]
    alone = ask_opt(run.opt, [mutants.apply(chosen[index], [slip]) for index, slip in slips])
    for (index, slip), theirs in zip(slips, alone, strict=True):
        if theirs and theirs.error and theirs.error.line == slip.line and len(sets[index]) < SLIPS:
            sets[index].setdefault(slip.line, slip)

    full = [(each, made) for each, made in zip(chosen, sets, strict=True) if len(made) == SLIPS]
    programs = [mutants.apply(each, list(made.values())) for each, made in full]
    found = extra = 0
    for number, (program, (original, made), ours) in enumerate(zip(programs, full, run.ours(programs), strict=True)):
        blamed = {error.line for error in ours}
        ops = [mutants.lines_of_op(original, line) for line in made]
        lost = [Error(lines.start, "lost") for lines in ops if blamed.isdisjoint(lines)]
        others = [Error(line, "in another op") for line in blamed.difference(*ops)]
        found, extra = found + SLIPS - len(lost), extra + len(others)
        if lost or others:
            save(run.output / f"several-{number}.mlir", program, lost + others + ours)
    print(f"several: {found} of {SLIPS * len(full)} slips are found; {extra} errors are in other ops")
    return found >= (1 - TOLERANCE) * SLIPS * len(full) > 0


def previews(run: Run, valid: list[str]) -> bool:
    chosen = run.rng.sample(valid, min(len(valid), run.count // 10))
    results = zip(chosen, ask_opt(run.opt, chosen, "--canonicalize"), strict=True)
    theirs = {program: said.output for program, said in results if said and said.output}
    command = [run.mlird, "preview", "--trust", "--canonicalize", "-"]
    shown = subprocess.run(
        command, input=mutants.MARKER.join(theirs), capture_output=True, text=True, check=True, cwd=run.project
    ).stdout.split(mutants.MARKER)
    differing = 0
    # Both are printed once more, since reading changes the order in which a block's predecessors are listed.
    for program, ours, own in zip(
        theirs, ask_opt(run.opt, shown), ask_opt(run.opt, list(theirs.values())), strict=True
    ):
        if not ours or not own or ours.output.strip() != own.output.strip():
            differing += 1
            save(run.output / f"preview-{differing}.mlir", program, [])
    print(f"previews: {differing} of {len(theirs)} differ")
    return not differing


def time_to_error(program: str, text: str, uri: str, line: int, column: int, *flags: str) -> float:
    """An op gets an operand that is no value of its function."""
    with closing(Session(program, text, *flags, uri=uri)) as session:
        session.await_verdict()
        time.sleep(5)
        samples = []
        for _ in range(9):
            start = time.perf_counter()
            session.edit(line, column, "", "_x")
            session.await_errors(True)
            samples.append(since(start))
            session.edit(line, column, "_x", "")
            session.await_errors(False)
            time.sleep(0.3)
    return median(samples)


def speed(run: Run, valid: list[str]) -> bool:
    functions = [each for each in valid if each.count("@") == 1 and each.startswith(HEADER + "func.func")]
    copies: list[str] = []
    while sum(map(len, copies)) < LARGE_FILE_BYTES:
        copies.append(re.sub(r"@\w+", f"@f{len(copies)}", run.rng.choice(functions).removeprefix(HEADER)))
    text = "".join(copies)
    # The middle op whose syntax mlird itself does not know, so that only the compiler can complain.
    ops = list(re.finditer(r"(?m)^ +%\w+ = (?!(?:arith|func|cf|scf|math|llvm|complex|omp)\.)\w+\.\w+(?= )", text))
    end = ops[len(ops) // 2].end()
    line, column = text.count("\n", 0, end), end - text.rfind("\n", 0, end) - 1
    runs = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run([run.opt], input=text.encode(), stdout=subprocess.DEVNULL, check=True)
        runs.append(since(start))
    uri = (run.project / "large.mlir").as_uri()
    print(f"speed: {len(text):,} bytes; the compiler takes {median(runs):.0f} ms", end="")
    print(f"; mlird {time_to_error(run.mlird, text, uri, line, column, '--trust'):.0f} ms", end="")
    print(f"; the peer {time_to_error(run.peer, text, uri, line, column):.0f} ms" if run.peer else "")
    return True


TRIALS: dict[str, Callable[[Run, list[str]], bool]] = {each.__name__: each for each in (one, several, previews, speed)}


def set_up(project: Path, options: argparse.Namespace) -> str:
    """Gives the compiler as a program."""
    (project / ".git").mkdir()
    (project / ".mlird.json").write_text(json.dumps({"python" if options.package else "optTool": options.compiler}))
    if not options.package:
        return str(options.compiler)
    script = Path(options.mlird).parent.parent / "share/mlird/bindings/mlird_opt.py"
    opt = project / "bindings"
    words = shlex.join([options.compiler, "-B", str(script), f"--package={options.package}"])
    opt.write_text(f'#!/bin/sh\nexec {words} "$@"\n')
    opt.chmod(0o755)
    return str(opt)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird")
    parser.add_argument("compiler", help="an opt tool; or with --package, a Python")
    parser.add_argument("folder", type=Path, help="of .mlir files")
    parser.add_argument("output", type=Path, help="a folder for the disagreements")
    parser.add_argument("--package", help="the module of the bindings, such as jaxlib.mlir")
    parser.add_argument("--peer", help="a language server that has the dialects")
    parser.add_argument("--trial", choices=TRIALS, action="append", help="all but speed by default")
    parser.add_argument("--mutants", type=int, default=4000, help="a twentieth as many sets of slips")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.mlird = str(Path(options.mlird).resolve())
    options.output.mkdir(parents=True, exist_ok=True)

    texts = [path.read_text(errors="replace") for path in options.folder.rglob("*.mlir")]
    found = sorted({HEADER + each for text in texts for each in mutants.programs_in(text, MAX_LINES)})
    with tempfile.TemporaryDirectory() as folder:
        opt = set_up(Path(folder), options)
        run = Run(options.mlird, opt, options.peer, Path(folder), options.output, random.Random(), options.mutants)
        valid = [each for each, said in zip(found, ask_opt(opt, found), strict=True) if said and said.output]
        held = []
        for trial in options.trial or ["one", "several", "previews"]:
            run.rng.seed(options.seed)
            held.append(TRIALS[trial](run, valid))
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
