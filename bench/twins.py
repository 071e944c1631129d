#!/usr/bin/env python3
"""Judges how mlird reads a project's `.td` files, with upstream's own dialects as the project.

Their `.td` files are copied under other names, so that `arith.addi` has the twin `my_arith.addi`. mlir-opt judges
valid programs and their mutants, and mlird judges the same programs with the twins' names.

Each disagreement is saved as a file. The exit status is 1 if there is a false error, or if mlird misses a complaint of
a generated parser or verifier.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import mutants
from judges import Error, ask_mlird, ask_opt, save

MAX_LINES = 60
# By their folders in `mlir/Dialect`.
DIALECTS = {
    "AMDGPU": "amdgpu",
    "Arith": "arith",
    "Complex": "complex",
    "ControlFlow": "cf",
    "Index": "index",
    "Math": "math",
    "MemRef": "memref",
    "Tensor": "tensor",
    "Vector": "vector",
}
NAMES, FOLDERS = "|".join(DIALECTS.values()), "|".join(DIALECTS)
NAME_IN_PROGRAM = re.compile(rf"(?<![\w.%@^])(?=(?:{NAMES})\.[a-z])|(?<=[#!])(?=(?:{NAMES})<)")
OP_START = re.compile(r"\s*(?:%[^=]*=)?\s*([\w<>]+\.[\w.]+|return)")
TYPE_MISMATCH = re.compile(r"use of value '(%\w+)|number of operands and types")
# A call of a function that only C++ has, such as `getI1SameShape(...)` or `SmallVector<Type>(...)`.
CALLS_CPP = re.compile(r"(?<![.\w])(?!cast|getElementTypeOrSelf)\w+(<[^()]*>)?\(")
# What TableGen writes into a verifier, and what the traits that it can name say.
FROM_TABLEGEN = re.compile(
    r"'([\w.]+)' op ((operand|result) #\d+ must be|attribute '\w+' failed to satisfy|requires attribute '|failed to verify that"
    r"|requires the same|requires all operands to have the same|expects parent op|must be the last operation"
    r"|all non-scalar operands|if an? \w+ is non-scalar|expected \d+ (or more )?(operand|result)|expects region #)"
)


def make_project(include: Path, project: Path) -> None:
    shutil.rmtree(project, ignore_errors=True)
    for folder in DIALECTS:
        (project / "My" / folder / "IR").mkdir(parents=True)
        for source in (include / "mlir/Dialect" / folder / "IR").glob("*.td"):
            text = re.sub(rf'include "mlir/Dialect/(?=({FOLDERS})/IR/)', 'include "My/', source.read_text())
            text = re.sub(rf'let name = "(?=({NAMES})")', 'let name = "my_', text)
            text = re.sub(rf'cppNamespace = "(::)?(mlir::)?(?=({NAMES})")', 'cppNamespace = "::my::', text)
            (project / "My" / folder / "IR" / source.name).write_text(text)
    (project / ".mlird.json").write_text("{}")


@dataclass
class Generated:
    """TableGen is asked for these, so that mlird has no say in what it is expected to find."""

    parsed: set[str] = field(default_factory=set)
    # Those of them whose types follow from their text without C++.
    typed: set[str] = field(default_factory=set)

    def add(self, records: dict[str, Any]) -> None:
        for op in (records[name] for name in records["!instanceof"].get("Op", [])):
            syntax = op["assemblyFormat"]
            if not syntax or "custom<" in syntax:
                continue
            name = f"{records[op['opDialect']['def']]['name']}.{op['opName']}"
            self.parsed.add(name)
            if not any(CALLS_CPP.search(records[each["def"]].get("transformer", "")) for each in op["traits"]):
                self.typed.add(name)

    def rejects(self, program: str, error: Error, parses: bool) -> bool:
        """Whether generated code alone gives the error."""
        if parses:
            said = FROM_TABLEGEN.match(error.message)
            return said is not None and said[1] in self.typed
        starts = filter(None, map(OP_START.match, reversed(program.splitlines()[: error.line + 1])))
        blamed = next((start[1] for start in starts), "")
        if not (mismatch := TYPE_MISMATCH.search(error.message)):
            return blamed in self.parsed
        sources = re.findall(rf"{mismatch[1]}\b[^=\n]*= (\w+\.[\w.]+)", program)
        return self.typed.issuperset([blamed, *sources])


def ask_tablegen(tblgen: Path, include: Path) -> Generated:
    generated = Generated()
    for folder in DIALECTS:
        for source in (include / "mlir/Dialect" / folder / "IR").glob("*.td"):
            if "let arguments" in source.read_text():
                dump = subprocess.run([tblgen, "--dump-json", "-I", include, source], capture_output=True, check=True)
                generated.add(json.loads(dump.stdout))
    return generated


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird", type=Path)
    parser.add_argument("folder", type=Path, help="of .mlir files")
    parser.add_argument("output", type=Path, help="a folder for the twins and the disagreements")
    parser.add_argument("--llvm", type=Path, default=Path("/usr/lib/llvm-22"), help="with include/ and bin/")
    parser.add_argument("--mutants", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    opt, include = str(options.llvm / "bin/mlir-opt"), options.llvm / "include"
    make_project(include, options.output)
    generated = ask_tablegen(options.llvm / "bin/llvm-tblgen", include)

    texts = [path.read_text(errors="replace") for path in options.folder.rglob("*.mlir")]
    found = sorted({each for text in texts for each in mutants.programs_in(text, MAX_LINES)})
    found = [each for each in found if NAME_IN_PROGRAM.search(each) and not re.search(r"test[._]", each)]
    valid = [each for each, said in zip(found, ask_opt(opt, found), strict=True) if said and said.output]
    rng = random.Random(options.seed)
    changes = (rng.choice((mutants.mutate, mutants.garble))(rng.choice(valid), rng) for _ in range(options.mutants))
    programs = valid + sorted(set(changes) - set(valid))
    twins = [NAME_IN_PROGRAM.sub("my_", each) for each in programs]

    counts: Counter[str] = Counter()
    unverified = ask_opt(opt, programs, "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false")
    verdicts = ask_mlird(str(options.mlird.resolve()), twins, options.output)
    for program, twin, theirs, parsed, ours in zip(programs, twins, ask_opt(opt, programs), unverified, verdicts):
        if theirs is None:
            outcome = "crashes-mlir-opt"
        elif theirs.output:
            outcome = "false-error" if ours else "both-accept"
        elif ours:
            outcome = "both-reject"
        elif theirs.error and generated.rejects(program, theirs.error, parses=not parsed or bool(parsed.output)):
            outcome = "missed"
        else:
            outcome = "needs-c++"
        counts[outcome] += 1
        if theirs and outcome in ("false-error", "missed", "needs-c++"):
            save(options.output / f"{outcome}-{counts[outcome]}.mlir", twin, [theirs.error] if theirs.error else ours)
    print(f"{len(valid)} programs and {len(programs) - len(valid)} mutants:", dict(sorted(counts.items())))
    sys.exit(bool(counts["false-error"] or counts["missed"] or not counts["both-reject"]))


if __name__ == "__main__":
    main()
