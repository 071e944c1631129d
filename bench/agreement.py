#!/usr/bin/env python3
"""Makes one random change to valid programs, and compares the verdicts of `mlird check` and mlir-opt.

The programs are the short chunks and top-level functions of a folder's files that mlir-opt accepts.
A mutant on which mlir-opt crashes is left out. Each disagreement is saved as a file.
"""

import argparse
import bisect
import itertools
import json
import random
import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MARKER = "// -----\n"
BATCH = 200
MAX_LINES = 60
TOKENS = (
    r"%[\w.]+",
    r"@\w+",
    r"\^\w+",
    r"\b[su]?[if]\d+\b|\bindex\b",
    r"(?<![\w%^#.])\d+",
    r"(?<![\w#!])[a-z_]+\.[a-z_.]+",
    r"\b(?:tensor|memref|vector)<[^<>]*>",
)


def programs_in(text: str) -> set[str]:
    found = set()
    for chunk in text.split(MARKER):
        code = "".join(line + "\n" for line in re.sub(r"//.*", "", chunk).splitlines() if line.strip())
        aliases = "".join(re.findall(r"(?m)^[#!]\w+ = .*\n", code))
        functions = [aliases + function for function in re.findall(r"(?ms)^func\.func .*?^}\n", code)]
        found |= {each for each in [code, *functions] if 2 < each.count("\n") <= MAX_LINES and len(each) < 10_000}
    return found


def mutate(program: str, rng: random.Random) -> str:
    """Deletes, copies or moves a line, or puts one of the program's tokens in the place of another of its kind."""
    if rng.random() < 0.6 and (tokens := list(re.finditer(rng.choice(TOKENS), program))):
        old, new = rng.choice(tokens), rng.choice(tokens)
        return program[: old.start()] + new.group() + program[old.end() :]
    lines = program.splitlines(keepends=True)
    index = rng.randrange(len(lines))
    line = lines[index]
    if rng.random() < 0.7:
        del lines[index]
    if rng.random() < 0.7:
        lines.insert(rng.randint(0, len(lines)), line)
    return "".join(lines)


def accepted_by(opt: str, programs: list[str]) -> list[bool | None]:
    """None where it crashes or hangs."""
    command = ["timeout", "20", opt, "--split-input-file", "--mlir-disable-threading"]
    done = subprocess.run(command, input=MARKER.join(programs).encode(), capture_output=True, check=False)
    outputs = done.stdout.split(MARKER.encode())
    if done.returncode in (0, 1) and len(outputs) == len(programs):
        return [bool(output.strip()) for output in outputs]
    half = len(programs) // 2
    return accepted_by(opt, programs[:half]) + accepted_by(opt, programs[half:]) if half else [None]


def codes_from(mlird: str, programs: list[str]) -> list[set[str]]:
    """The codes of each program's errors."""
    command = [mlird, "check", "--format=json", "-"]
    done = subprocess.run(command, input=MARKER.join(programs).encode(), capture_output=True, check=False)
    ends = list(itertools.accumulate(program.count("\n") + 1 for program in programs))
    codes: list[set[str]] = [set() for _ in programs]
    for problem in json.loads(done.stdout):
        if problem["severity"] == "error":
            codes[bisect.bisect_left(ends, problem["line"])].add(problem["code"])
    return codes


def batches(programs: list[str]) -> list[list[str]]:
    return [programs[start : start + BATCH] for start in range(0, len(programs), BATCH)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird")
    parser.add_argument("folder", type=Path, help="of .mlir files")
    parser.add_argument("output", type=Path, help="a folder for the disagreements")
    parser.add_argument("--opt", default="mlir-opt-22")
    parser.add_argument("--mutants", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)

    texts = [path.read_text(errors="replace") for path in options.folder.rglob("*.mlir")]
    # Only mlir-opt has MLIR's test dialect.
    candidates = sorted(each for text in texts for each in programs_in(text) if not re.search(r"test[._]", each))
    with ThreadPoolExecutor(2) as pool:

        def judge(programs: list[str]) -> list[bool | None]:
            return list(itertools.chain(*pool.map(lambda batch: accepted_by(options.opt, batch), batches(programs))))

        valid = list(itertools.compress(candidates, judge(candidates)))
        rng = random.Random(options.seed)
        mutants: dict[str, None] = {}
        known = set(valid)
        while valid and len(mutants) < options.mutants:
            if (mutant := mutate(rng.choice(valid), rng)) not in known:
                mutants[mutant] = None
        theirs = judge(list(mutants))
        ours = itertools.chain(*pool.map(lambda batch: codes_from(options.mlird, batch), batches(list(mutants))))

        counts: Counter[str] = Counter()
        for mutant, accepted, codes in zip(mutants, theirs, ours, strict=True):
            if accepted is None:
                outcome = "crashes-mlir-opt"
            elif accepted:
                outcome = "false-error" if codes else "both-accept"
            else:
                outcome = "both-reject" if codes else "missed"
            counts[outcome] += 1
            if outcome in ("false-error", "missed"):
                (options.output / f"{outcome}-{counts[outcome]}.mlir").write_text(mutant)
    print(f"{len(mutants)} mutants of {len(valid)} programs:", dict(sorted(counts.items())))


if __name__ == "__main__":
    main()
