"""Reads the lit tests that only pipe mlir-opt into FileCheck, and runs them with the real tools."""

import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

TIME_LIMIT = 20
NEEDS_LIT = re.compile(r"\b(XFAIL|REQUIRES|UNSUPPORTED|DEFINE|REDEFINE):")
SUFFIX = r"(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?(?:\{LITERAL\})?:"
# What `FileCheck -v` prints for a match: the directive's line, two lines that quote it, and the output's line.
MATCH = re.compile(r"(?m)^.*:(\d+):\d+: remark: .* found in input.*\n.*\n.*\n<stdin>:(\d+):\d+: note: found here")


@dataclass(frozen=True)
class RunLine:
    """The arguments of each mlir-opt in the pipe, and those of FileCheck if the pipe ends in it."""

    opts: list[list[str]]
    check: list[str] | None

    def prefixes(self) -> list[str]:
        named = re.findall(r"-check-prefix(?:es)?[= ](\S+)", " ".join(self.check or []))
        return ",".join(named).split(",") if named else ["CHECK"]


@dataclass(frozen=True)
class Directive:
    """Its line counts from 0. `gap` is how many lines of other text come before it, which no update may change."""

    line: int
    gap: int
    text: str


def read_run_line(command: str) -> RunLine | None:
    if re.search(r"%(?!s\b)", command):
        return None
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    stages: list[list[str]] = [[]]
    try:
        for word in lexer:
            if word == "|":
                stages.append([])
            elif word.strip("<>&;()|"):
                stages[-1].append(word)
            else:
                return None
    except ValueError:
        return None
    check = stages.pop()[1:] if stages[-1][:1] == ["FileCheck"] else None
    if not stages or "%s" not in stages[0] or any(stage[:1] != ["mlir-opt"] for stage in stages):
        return None
    return RunLine([stage[1:] for stage in stages], check)


def read_run_lines(text: str) -> list[RunLine]:
    """Empty unless all are plain, and one has FileCheck."""
    commands = "\n".join(each.strip() for each in re.findall(r"RUN:(.*)", text)).replace("\\\n", " ").splitlines()
    runs = [run for run in map(read_run_line, commands) if run]
    is_plain = len(runs) == len(commands) and not NEEDS_LIT.search(text)
    return runs if is_plain and any(run.check for run in runs) else []


@dataclass(frozen=True)
class Test:
    """Each method works on what the file holds when it is called."""

    path: Path
    runs: list[RunLine]
    tools: Path

    def call(self, tool: str, arguments: list[str], given: str) -> subprocess.CompletedProcess[str]:
        command = ["timeout", str(TIME_LIMIT), str(self.tools / tool)]
        command += [each.replace("%s", str(self.path)) for each in arguments]
        return subprocess.run(
            command, input=given, capture_output=True, errors="replace", check=False, cwd=self.path.parent
        )

    def outputs(self) -> list[str] | None:
        """What each RUN line gives to FileCheck; None if an mlir-opt fails."""
        outputs = []
        for run in self.runs:
            output = ""
            for arguments in run.opts:
                done = self.call("mlir-opt", arguments, output)
                if done.returncode:
                    return None
                output = done.stdout
            outputs.append(output)
        return outputs

    def accepts(self, outputs: list[str]) -> bool:
        checks = [(run.check, output) for run, output in zip(self.runs, outputs, strict=True) if run.check]
        return not any(
            self.call("FileCheck", [*check, "--dump-input=never"], text).returncode for check, text in checks
        )

    def matches(self, outputs: list[str]) -> list[tuple[int, int, int]]:
        """For each match: the directive's line, the RUN line's index, and the output's line. All count from 0."""
        found = []
        for index, (run, output) in enumerate(zip(self.runs, outputs, strict=True)):
            if run.check:
                said = self.call("FileCheck", [*run.check, "--dump-input=never", "-v"], output).stderr
                found += [(int(line) - 1, index, int(place) - 1) for line, place in MATCH.findall(said)]
        return found


def split_directives(text: str, runs: list[RunLine]) -> tuple[list[Directive], list[str]]:
    """The directives that the RUN lines read, and the lines of all other text."""
    prefixes = "|".join(re.escape(prefix) for run in runs if run.check for prefix in run.prefixes())
    directive = re.compile(rf"(?<![\w-])(?:{prefixes}){SUFFIX}")
    directives: list[Directive] = []
    rest: list[str] = []
    for number, line in enumerate(text.split("\n")):
        found = directive.search(line)
        if not found or re.search(r"\b(COM|RUN):", line[: found.start()]):
            rest.append(line)
            continue
        if before := line[: found.start()].rstrip("/ \t"):
            rest.append(before)
        directives.append(Directive(number, len(rest), line[len(before) :]))
    return directives, rest
