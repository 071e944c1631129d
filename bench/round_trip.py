#!/usr/bin/env python3
"""Requires that `mlird check` finds no error in what mlir-opt prints and can read back.

The programs are the examples in upstream's `.td` files, and the C and C++ files of `test/round_trip/`, compiled with
debug information and imported. Each is printed in the custom form, in the generic form, and with its locations.

The exit status is 1 if there is a false error.
"""

import argparse
import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import examples
from judges import Error, ask_mlird, ask_opt, save

SOURCES = Path(__file__).resolve().parent.parent / "test/round_trip"
FORMS: dict[str, list[str]] = {
    "custom": [],
    "generic": ["--mlir-print-op-generic"],
    "located": ["--mlir-print-debuginfo"],
}
MAX_SHOWN_LINES = 20
MAX_SHOWN_COLUMNS = 200


def imported(tools: Path) -> list[str]:
    programs = []
    for source in sorted([*SOURCES.glob("*.c"), *SOURCES.glob("*.cpp")]):
        for level in ("-O0", "-O2"):
            flags = ["-g", level, "-S", "-emit-llvm", "--target=x86_64-linux-gnu", "-fdebug-compilation-dir=."]
            llvm_ir = subprocess.check_output([tools / "clang", *flags, source.name, "-o", "-"], cwd=SOURCES)
            command = [str(tools / "mlir-translate"), "--import-llvm", "--mlir-print-debuginfo"]
            programs.append(subprocess.check_output(command, input=llvm_ir).decode())
    return programs


def printed(opt: str, programs: list[str], flags: list[str]) -> list[str]:
    return list(dict.fromkeys(said.output for said in ask_opt(opt, programs, *flags) if said and said.output))


def ops_in(generic: list[str], dialects: set[str]) -> set[str]:
    names = {name for program in generic for name in re.findall(r'"(\w+\.[\w.]+)"\(', program)}
    return {name for name in names if name.split(".")[0] in dialects}


def report(false_errors: list[tuple[str, Error]], keep: Path | None) -> None:
    """Prints each message once for each op, with the smallest program that gets it."""
    alike: dict[tuple[str, str], list[tuple[str, Error]]] = defaultdict(list)
    for program, error in false_errors:
        op = examples.OP.match(program.split("\n")[error.line].strip())
        alike[op[1] if op else "", re.sub(r"\d+|\n.*", "", error.message)].append((program, error))
    for number, group in enumerate(alike.values(), 1):
        program, error = min(group, key=lambda each: len(each[0]))
        print(f"\nfalse error {number}, {len(group)} times: {error.message.splitlines()[0]}")
        lines = program.rstrip().split("\n")
        for index, line in enumerate(lines):
            if len(lines) <= MAX_SHOWN_LINES or abs(index - error.line) <= 2:
                print(">" if index == error.line else " ", line[:MAX_SHOWN_COLUMNS])
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
            save(keep / f"false-error-{number}.mlir", program, [error])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird")
    parser.add_argument("--llvm", type=Path, default=Path("/usr/lib/llvm-22"), help="with include/ and bin/")
    parser.add_argument("--keep", type=Path, help="a folder for the whole program of each false error")
    options = parser.parse_args()
    # Some fragments crash mlir-opt, and a stack trace with names takes seconds.
    os.environ["LLVM_DISABLE_SYMBOLIZATION"] = "1"
    tools = options.llvm.resolve() / "bin"
    opt = str(tools / "mlir-opt")
    dialects = set(re.findall(r"\w+", subprocess.check_output([opt, "--show-dialects"], text=True)))

    origins = {"examples": examples.complete(opt, options.llvm / "include/mlir"), "clang": imported(tools)}
    false_errors: list[tuple[str, Error]] = []
    for origin, programs in origins.items():
        forms = {form: printed(opt, programs, flags) for form, flags in FORMS.items()}
        texts = [text for each in forms.values() for text in each]
        errors = zip(texts, ask_mlird(options.mlird, texts), strict=True)
        # Whether mlir-opt reads a text back matters only if mlird does not.
        rejected = {text: found for text, found in errors if found}
        valid = [
            text for text, said in zip(rejected, ask_opt(opt, list(rejected)), strict=True) if said and said.output
        ]
        false_errors += [(text, error) for text in valid for error in rejected[text]]
        print(
            f"{origin}: {len(programs)} programs with {len(ops_in(forms['generic'], dialects))} distinct ops,",
            f"printed as {len(texts)} texts: {len(valid)} have a false error,",
            f"and {len(rejected) - len(valid)} an error that mlir-opt gives too",
        )
        if not texts:
            sys.exit(f"mlir-opt accepts no program from {origin}")
    report(false_errors, options.keep)
    sys.exit(bool(false_errors))


if __name__ == "__main__":
    main()
