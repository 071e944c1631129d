#!/usr/bin/env python3
"""Compares each function of a folder's files with what `mlir-opt --canonicalize` makes of it, and times a small proof.

Functions that canonicalization leaves alone are not counted. Each that differs is printed.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from session import since

FUNCTION = re.compile(r"(?ms)^  func\.func (?:private )?(@[\w.$]+)[^\n]*\{$.*?^  \}$")


def optimized(text: str, *flags: str) -> str:
    """Empty if it fails."""
    return subprocess.run(["mlir-opt", *flags], input=text, capture_output=True, text=True, errors="replace").stdout


def compare(mlird: str, before: str, after: str) -> list[dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "before.mlir"), Path(folder, "after.mlir")]
        for path, text in zip(paths, (before, after)):
            path.write_text(text)
        command = [mlird, "compare", "--format=json", "--time-limit=2", *map(str, paths)]
        rows: list[dict[str, str]] = json.loads(subprocess.run(command, capture_output=True).stdout or "[]")
        return rows


def judge_file(mlird: str, path: Path) -> list[str]:
    verdicts = []
    for chunk in path.read_text(errors="replace").split("// -----"):
        before = optimized(chunk) if "func.func" in chunk else ""
        after = optimized(before, "--canonicalize") if before else ""
        old, new = ({match[1]: match[0] for match in FUNCTION.finditer(text)} for text in (before, after))
        changed = {name for name in old if name in new and old[name] != new[name]}
        for row in compare(mlird, before, after) if changed else []:
            if row["function"] in changed:
                verdicts.append(row["verdict"])
                if row["verdict"] == "differs":
                    print(f"{path}: {row['function']}\n{row['detail']}\n", flush=True)
    return verdicts


def time_proof(mlird: str) -> float:
    lines = [f"%k{n} = arith.constant {n} : i32" for n in range(4)]
    steps = ["addi %k1", "addi %k2", "xori %y", "muli %k1", "subi %y", "addi %y", "shli %k2", "ori %k0"] * 2
    for index, step in enumerate(steps):
        op, operand = step.split()
        lines.append(f"%v{index + 1} = arith.{op} %v{index}, {operand} : i32")
    before = "func.func @f(%v0: i32, %y: i32) -> i32 {\n" + "\n".join(lines) + "\nreturn %v16 : i32\n}"
    after, times = optimized(before, "--canonicalize"), []
    for _ in range(9):
        start = time.perf_counter()
        assert compare(mlird, before, after)[0]["verdict"] == "proved"
        times.append(since(start))
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take one file in so many")
    options = parser.parse_args()
    print(f"A proof of 20 integer ops, with the start of mlird: {time_proof(options.mlird):.0f} ms", flush=True)
    paths = sorted(options.folder.rglob("*.mlir"))[:: options.every]
    with ThreadPoolExecutor(2) as pool:
        verdicts = Counter(
            each for found in pool.map(lambda path: judge_file(options.mlird, path), paths) for each in found
        )
    print(f"{len(paths)} files: {dict(verdicts)}")


if __name__ == "__main__":
    main()
