"""What mlir-opt and mlird say of many programs, asked in batches."""

import bisect
import itertools
import json
import re
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from mutants import MARKER

BATCH = 200
OPT_ERROR = re.compile(r"(?m)^(?:within split at <stdin>:(\d+) offset |<stdin>|-):(\d+):\d+: error: (.*)")
T = TypeVar("T")


@dataclass(frozen=True)
class Error:
    """Its line counts from 0, in its own program."""

    line: int
    message: str


@dataclass(frozen=True)
class Opinion:
    """What mlir-opt prints, which is empty if it rejects the program; and its first error, if that has a place."""

    output: str
    error: Error | None


def in_batches(judge: Callable[[list[str]], list[T]], programs: list[str]) -> list[T]:
    with ThreadPoolExecutor(2) as pool:
        batches = [programs[start : start + BATCH] for start in range(0, len(programs), BATCH)]
        return list(itertools.chain(*pool.map(judge, batches)))


def by_program(programs: list[str], errors: list[tuple[int, str]]) -> list[list[Error]]:
    """Sorts out errors whose lines count from 1 in the programs joined by markers."""
    starts = [0, *itertools.accumulate(program.count("\n") + 1 for program in programs)]
    found: list[list[Error]] = [[] for _ in programs]
    for line, message in errors:
        index = min(bisect.bisect_right(starts, line - 1), len(programs)) - 1
        found[index].append(Error(line - 1 - starts[index], message))
    return found


def ask_opt(opt: str, programs: list[str], *flags: str) -> list[Opinion | None]:
    """None where it crashes or hangs."""
    command = ["timeout", "20", opt, "--split-input-file", "--allow-unregistered-dialect", "--mlir-disable-threading"]

    def judge(batch: list[str]) -> list[Opinion | None]:
        done = subprocess.run([*command, *flags], input=MARKER.join(batch).encode(), capture_output=True, check=False)
        outputs = done.stdout.decode(errors="replace").split(MARKER)
        if done.returncode not in (0, 1) or len(outputs) != len(batch):
            half = len(batch) // 2
            return judge(batch[:half]) + judge(batch[half:]) if half else [None]
        said = OPT_ERROR.findall(done.stderr.decode(errors="replace"))
        errors = by_program(batch, [(int(start or 1) + int(line) - 1, message) for start, line, message in said])
        return [Opinion(out.strip() and out, own[0] if own else None) for out, own in zip(outputs, errors, strict=True)]

    return in_batches(judge, programs)


def ask_mlird(mlird: str, programs: list[str], project: Path | None = None, *flags: str) -> list[list[Error]]:
    def judge(batch: list[str]) -> list[list[Error]]:
        command = [mlird, "check", "--format=json", *flags, "-"]
        done = subprocess.run(command, input=MARKER.join(batch).encode(), capture_output=True, check=False, cwd=project)
        rows = json.loads(done.stdout)
        return by_program(batch, [(row["line"], row["message"]) for row in rows if row["severity"] == "error"])

    return in_batches(judge, programs)


def save(path: Path, program: str, errors: list[Error]) -> None:
    comments = "".join(f"// line {error.line + 1}: {error.message.splitlines()[0]}\n" for error in errors)
    path.write_text(program + comments)
