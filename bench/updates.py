#!/usr/bin/env python3
"""Changes the input of passing lit tests until they fail, and judges what `mlird test --update` makes of them.

It takes the tests whose RUN lines only pipe mlir-opt into FileCheck, and works on copies. An update is right, is
declined with a reason, or has some of the violations below. The exit status is 1 if there is one, or if no update is
right.
"""

import argparse
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from input_changes import KINDS, changes, without_comments
from judges import ask_opt
from lit_tests import Test, read_run_lines
from update_rules import VIOLATIONS, Case, violations

# How many changes are drawn for each case that is wanted.
TRIES = 6
TIME_LIMIT = 120


@dataclass(frozen=True)
class Result:
    source: Path
    case: Case
    updated: str
    said: str
    # "right", "declined", or the violations.
    outcomes: list[str]


def read(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


def write(path: Path, text: str) -> None:
    path.write_bytes(text.encode(errors="surrogateescape"))


def promising(test: Test, original: str, texts: list[str]) -> set[str]:
    """Those whose changed chunk gives another output. One mlir-opt tries them all, which saves most of the time."""
    arguments = next(run for run in test.runs if run.check).opts[0]
    is_split = any("-split-input-file" in each for each in arguments)
    flags = [each for each in arguments if not re.match(r"%s|-+(split-input-file|verify-diagnostics)", each)]

    def chunks(text: str) -> list[str]:
        return text.split("// -----") if is_split else [text]

    old = chunks(original)
    pairs = {text: next(pair for pair in zip(old, chunks(text)) if pair[0] != pair[1]) for text in texts}
    asked = list(dict.fromkeys(chunk for pair in pairs.values() for chunk in pair))
    programs = [without_comments(chunk).encode(errors="replace").decode() + "\n" for chunk in asked]
    opinions = ask_opt(str(test.tools / "mlir-opt"), programs, *flags)
    outputs = {chunk: said.output if said else "" for chunk, said in zip(asked, opinions, strict=True)}
    return {text for text, (before, after) in pairs.items() if outputs[after] not in ("", outputs[before])}


def cases_of(test: Test, original: str, each: int, rng: random.Random) -> Iterator[Case]:
    """The test's file holds a case's mutated text when that is yielded."""
    write(test.path, original)
    old = test.outputs()
    if old is None or not test.accepts(old):
        return
    drawn = {kind: changes(original, kind, TRIES * each, rng) for kind in KINDS}
    worth_trying = promising(test, original, [text for texts in drawn.values() for text in texts])

    def failing(kind: str, old: list[str]) -> Iterator[Case]:
        for text in filter(worth_trying.__contains__, drawn[kind]):
            write(test.path, text)
            new = test.outputs()
            if new is not None and not test.accepts(new):
                yield Case(kind, original, text, old, new, test.matches(old))

    for kind in KINDS:
        yield from itertools.islice(failing(kind, old), each)


def try_test(source: Path, options: argparse.Namespace) -> list[Result]:
    original = read(options.folder / source)
    # A test has its own seed, so that its cases do not depend on the other tests.
    rng = random.Random(f"{options.seed} {source}")
    results = []
    with tempfile.TemporaryDirectory() as folder:
        test = Test(Path(folder) / "test.mlir", read_run_lines(original), options.llvm.resolve() / "bin")
        for case in cases_of(test, original, options.each, rng):
            command = ["timeout", str(TIME_LIMIT), options.mlird, "test", "--update", str(test.path)]
            done = subprocess.run(command, capture_output=True, errors="replace", check=False)
            said, updated = done.stdout + done.stderr, read(test.path)
            broken = violations(test, case, updated, said, done.returncode)
            outcomes = broken or ["declined" if updated == case.mutated else "right"]
            results.append(Result(source, case, updated, said, outcomes))
    return results


def try_folder(options: argparse.Namespace) -> Iterator[Result]:
    paths = sorted(path for path in options.folder.rglob("*.mlir") if read_run_lines(read(path)))
    sources = [path.relative_to(options.folder) for path in paths]
    random.Random(options.seed).shuffle(sources)
    pool = ThreadPoolExecutor(options.jobs)
    try:
        results = itertools.chain.from_iterable(pool.map(lambda source: try_test(source, options), sources))
        yield from itertools.islice(results, options.limit)
    finally:
        pool.shutdown(cancel_futures=True)


def keep(result: Result, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write(folder / "original.mlir", result.case.original)
    write(folder / "mutated.mlir", result.case.mutated)
    write(folder / "updated.mlir", result.updated)
    write(folder / "mlird.txt", f"{result.source}\n{result.said}")


def print_table(counts: dict[str, Counter[str]]) -> None:
    columns = ["cases", "right", "declined", *VIOLATIONS]
    print(" " * 13, *(f"{column:>8}" for column in columns))
    for kind, row in (counts | {"all": sum(counts.values(), Counter[str]())}).items():
        print(f"{kind:13}", *(f"{row[column]:8}" for column in columns))


def main() -> None:
    legend = "".join(f"  {name:9} {meaning}\n" for name, meaning in VIOLATIONS.items())
    parser = argparse.ArgumentParser(
        description=f"{__doc__}\n{legend}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mlird")
    parser.add_argument("folder", type=Path, help="of lit tests")
    parser.add_argument("--llvm", type=Path, default=Path("/usr/lib/llvm-22"), help="with bin/")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--limit", type=int, help="the most cases in all")
    parser.add_argument("--each", type=int, default=1, help="the most cases of each kind from one test")
    parser.add_argument("--jobs", type=int, default=2, help="how many tests to try at once")
    parser.add_argument("--keep", type=Path, help="a folder for the cases that are not right")
    options = parser.parse_args()
    # mlird must run the same tools, with the same options, as the judge.
    os.environ["PATH"] = f"{options.llvm.resolve() / 'bin'}{os.pathsep}{os.environ['PATH']}"
    os.environ.pop("FILECHECK_OPTS", None)
    # Some changes crash mlir-opt, and a stack trace with names takes seconds.
    os.environ["LLVM_DISABLE_SYMBOLIZATION"] = "1"

    counts: dict[str, Counter[str]] = {kind: Counter() for kind in KINDS}
    sources = set()
    for number, result in enumerate(try_folder(options), 1):
        sources.add(result.source)
        counts[result.case.kind].update(["cases", *result.outcomes])
        name = f"{'+'.join(result.outcomes)}-{result.case.kind}-{number}"
        if result.outcomes[0] in VIOLATIONS:
            print(f"{name}: {result.source}", flush=True)
        if options.keep and result.outcomes != ["right"]:
            keep(result, options.keep / name)
    print(f"Cases from {len(sources)} tests:")
    print_table(counts)
    seen = {outcome for row in counts.values() for outcome in row}
    sys.exit("right" not in seen or not seen.isdisjoint(VIOLATIONS))


if __name__ == "__main__":
    main()
