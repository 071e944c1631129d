#!/usr/bin/env python3
"""Compares the checking of `.td` files with `mlir-tblgen`, and times it beside `tblgen-lsp-server`.

A mutant is one of upstream's files of ops with one slip. The verdicts are the same if mlird reports an error just
when `mlir-tblgen -gen-op-defs`, or its generator for the types or attributes of the file, fails.
"""

import argparse
import random
import re
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from statistics import median

from session import Session, frame, since

SLIPS = [
    (r"(?<=:\$)\w+", "renamed"),
    (r"(?<=[ (])\$\w+(?=[ )^])", "$nothing"),
    (r" ?attr-dict(?!-)", ""),
    (r"type\(\$\w+\)", ""),
    (r"(?<=\$\w\w\w)\^|(?<=\))\?", ""),
    (r"\b(Pure|Index|AnyType|Variadic|UnitAttr)\b(?=[]:<,])", "Indx"),
    (r"(?<=let )\w+(?= =)", "sumary"),
    (r";$", ""),
    (r"`:`", "`::x`"),
]
TIMED = ["Arith/IR/ArithOps.td", "SCF/IR/SCFOps.td", "Vector/IR/VectorOps.td"]


def is_rejected(text: str, llvm: Path) -> bool:
    kinds = [("op", ""), ("typedef", "TypeDef<"), ("attrdef", "AttrDef<")]
    command = [str(llvm / "bin/mlir-tblgen"), "-I", str(llvm / "include"), "-o", "/dev/null"]
    for kind, sign in kinds:
        if sign in text:
            run = subprocess.run([*command, f"-gen-{kind}-defs"], input=text, capture_output=True, text=True)
            # Upstream's build names the dialect where a file sees several.
            if run.returncode and "more than one dialect" not in run.stderr:
                return True
    return False


def judge(session: Session, text: str) -> float:
    session.version += 1
    document = {"uri": session.uri, "version": session.version}
    start = time.perf_counter()
    session.send(frame("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]}))
    session.await_verdict()
    return since(start)


def compare(mlird: str, llvm: Path, folder: Path, count: int) -> None:
    chance, tally = random.Random(1), Counter[str]()
    paths = sorted((llvm / "include/mlir/Dialect").rglob("*Ops.td"))
    for path in chance.sample(paths, count):
        text = path.read_text()
        if "assemblyFormat" not in text or is_rejected(text, llvm):
            continue
        with closing(Session(mlird, text, uri=(folder / path.name).as_uri())) as session:
            session.await_verdict()
            tally["files"] += 1
            tally["files with a false error"] += session.errors > 0
            for pattern, slip in chance.sample(SLIPS, 4):
                for place in chance.sample(places := list(re.finditer(pattern, text, re.M)), min(1, len(places))):
                    mutant = text[: place.start()] + slip + text[place.end() :]
                    judge(session, mutant)
                    verdicts = session.errors > 0, is_rejected(mutant, llvm)
                    outcome = {(True, False): "false", (False, True): "missed", (True, True): "both reject"}
                    tally[outcome.get(verdicts, "both accept")] += 1
                    if verdicts[0] != verdicts[1]:
                        line = text.count("\n", 0, place.start()) + 1
                        print(f"{outcome[verdicts]}: {path.name}:{line}: {place[0]!r} -> {slip!r}")
    print(dict(tally))


def time_edits(mlird: str, llvm: Path, folder: Path) -> None:
    for name in TIMED:
        text = (llvm / "include/mlir/Dialect" / name).read_text()
        path = folder / Path(name).name
        path.write_text(text)
        row = [path.name, str(text.count("\n"))]
        for command in [mlird], [str(llvm / "bin/tblgen-lsp-server"), f"--tablegen-extra-dir={llvm / 'include'}"]:
            with closing(Session(command[0], text, *command[1:], uri=path.as_uri())) as session:
                session.await_verdict()
                edits = [text.replace('let summary = "', f'let summary = "{n}', 1) for n in range(9)]
                row.append(f"{median(judge(session, edit) for edit in edits):.0f} ms")
        print("| " + " | ".join(row) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird")
    parser.add_argument("--llvm", type=Path, default=Path("/usr/lib/llvm-22"))
    parser.add_argument("--files", type=int, default=60, help="how many to draw")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        time_edits(options.mlird, options.llvm, Path(folder))
    with tempfile.TemporaryDirectory() as folder:
        compare(options.mlird, options.llvm, Path(folder), options.files)


if __name__ == "__main__":
    main()
