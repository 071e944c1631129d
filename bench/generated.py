#!/usr/bin/env python3
"""Judges how mlird reads a project's `.td` files, by the code that mlir-tblgen generates from them.

A seeded dialect is compiled into an opt tool. That judges programs in the dialect, what it prints for them in custom and
in generic form, and mutants of those. mlird judges the same programs with only the `.td` file.

Each disagreement is saved as a file. The exit status is 1 if there is a false error, or if mlird misses a larger share
than `--may-miss` of the errors that need no C++.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import dialects
import mutants
from judges import ask_mlird, ask_opt, save

TOOL_SOURCE = Path(__file__).parent.parent / "test/generated/GenOpt.cpp.in"
GENERATORS = [
    f"{what}-{part}" for what in ("op", "attrdef", "typedef", "enum", "dialect") for part in ("decls", "defs")
]
TOKEN = re.compile(r'"[^"]*"|[%@#!^]?[\w.]+|->|\S')


def generate(llvm: Path, folder: Path, definitions: list[dialects.Definition]) -> list[dialects.Definition]:
    """Returns the definitions that mlir-tblgen takes. It refuses a format that it finds ambiguous."""
    source, start = folder / "project/Gen.td", dialects.PRELUDE.count("\n") + 1
    source.write_text(dialects.PRELUDE + "".join(each.line + "\n" for each in definitions))
    for generator in GENERATORS:
        command: list[str | Path] = [llvm / "bin/mlir-tblgen", f"-gen-{generator}", "-I", llvm / "include", source]
        done = subprocess.run(
            [*command, "-o", folder / f"{generator}.inc"], capture_output=True, text=True, check=False
        )
        if done.returncode == 0:
            continue
        refused = {int(line) - start for line in re.findall(r"Gen\.td:(\d+):", done.stderr)}
        if not any(index >= 0 for index in refused):
            sys.exit(done.stderr)
        return generate(llvm, folder, [each for index, each in enumerate(definitions) if index not in refused])
    return definitions


def compile_tool(compiler: str, llvm: Path, folder: Path) -> str:
    libraries = [f"-L{llvm}/lib", f"-Wl,-rpath,{llvm}/lib", "-lMLIR", "-lLLVM"]
    flags: list[str | Path] = [
        "-std=c++17",
        "-w",
        "-DNDEBUG",
        f"-I{folder}",
        f"-I{llvm}/include",
        "-o",
        folder / "gen-opt",
    ]
    subprocess.run([compiler, *flags, "-x", "c++", TOOL_SOURCE, *libraries], check=True)
    return str(folder / "gen-opt")


def mutate(program: str, rng: random.Random) -> str:
    """Drops, doubles or replaces one token, from the first name of the dialect's to the end of its op."""
    end = program.rfind("return") if "return" in program else len(program)
    first = re.search(r'gen\.op|"gen\.|[#!]gen\.[at]\d', program)
    tokens = list(TOKEN.finditer(program, first.start() if first else 0, end))
    token = rng.choice(tokens)
    others = [rng.choice(tokens).group(), *"%i %f 1 1.5 i32 f32 word @f , : ( ) [ ]".split(), '"s"']
    new = rng.choice(("", f"{token.group()} {token.group()}", rng.choice(others), rng.choice(others)))
    return program[: token.start()] + new + program[token.end() :]


def without_module(printed: str) -> str:
    """The parser puts the module back. Each line of an op then stands as a user would have it."""
    return "".join(line[2:] + "\n" for line in printed.strip().splitlines()[1:-1])


def make_programs(tool: str, definitions: list[dialects.Definition], count: int, rng: random.Random) -> dict[str, bool]:
    """Each with whether C++ reads a part of it."""
    written = {each.program(rng): each.needs_cpp for each in definitions for _ in range(6)}
    programs = dict(written)
    for flags in ((), ("--mlir-print-op-generic",)):
        for needs_cpp, opinion in zip(written.values(), ask_opt(tool, list(written), *flags), strict=True):
            if opinion and opinion.output and opinion.output.lstrip().startswith(("module", '"builtin.module')):
                programs[without_module(opinion.output)] = needs_cpp
    seeds = [program for program in programs if not program.startswith('"')]
    for program in rng.choices(seeds, k=count):
        programs[mutate(program, rng)] = programs[program]
    return {program: needs_cpp for program, needs_cpp in programs.items() if mutants.MARKER not in program}


def judge(options: argparse.Namespace, seed: int) -> Counter[str]:
    folder = options.output / str(seed)
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "project/.git").mkdir(parents=True)
    definitions = generate(options.llvm, folder, dialects.make_dialect(seed, options.ops))
    tool = compile_tool(options.compiler, options.llvm, folder)
    programs = make_programs(tool, definitions, options.mutants, random.Random(seed))
    opinions, ours = ask_opt(tool, list(programs)), ask_mlird(options.mlird, list(programs), folder / "project")
    counts = Counter({"records": len(definitions)})
    for (program, needs_cpp), opinion, errors in zip(programs.items(), opinions, ours, strict=True):
        if opinion is None:
            outcome = "crash the tool"
        elif opinion.output:
            outcome = "false" if errors else "valid"
        else:
            outcome = "found" if errors else "need C++" if needs_cpp else "missed"
        counts[outcome] += 1
        if opinion and outcome in ("false", "missed"):
            save(
                folder / f"{outcome}-{counts[outcome]}.mlir",
                program,
                errors or [opinion.error] if opinion.error else errors,
            )
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird")
    parser.add_argument("output", type=lambda path: Path(path).resolve())
    parser.add_argument("--llvm", type=Path, default=Path("/usr/lib/llvm-22"))
    parser.add_argument("--compiler", default="c++")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--ops", type=int, default=90)
    parser.add_argument("--mutants", type=int, default=5000)
    parser.add_argument("--may-miss", type=float, default=0)
    options = parser.parse_args()
    counts = sum((judge(options, seed) for seed in options.seeds), Counter[str]())
    print(", ".join(f"{counts[each]} {each}" for each in ("records", "valid", "false", "found", "missed", "need C++")))
    sys.exit(counts["false"] > 0 or counts["missed"] > options.may_miss * (counts["found"] + counts["missed"]))


if __name__ == "__main__":
    main()
