"""Runs one test with LLVM's lit. It reads a `Request` as JSON, and writes `result.json` in its scratch folder."""

from __future__ import annotations

import json
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

import lit.Test
import lit.worker
from lit import TestRunner

import obstacles
from configuration import Suite, load_suite
from mirror import mirror
from request import Refusal, Request

# A FileCheck that starts a command. One after `not` is left alone.
FILECHECK = re.compile(r"""(^|[|&;({])(\s*)(?=["']?([^\s|&;]*/)?FileCheck(-\d+)?["']?\s)""")


def offer_opt_tool(request: Request) -> None:
    """RUN lines find it by its name, also without a number as in `mlir-opt-22`, and nothing else of its folder."""
    folder = Path(request.scratch, "tool")
    folder.mkdir()
    script = folder / re.sub(r"-\d+$", "", Path(request.opt_tool).name)
    script.write_text(f'#!/bin/sh\nexec {shlex.quote(request.opt_tool)} "$@"\n')
    script.chmod(0o700)
    request.tool_folders.insert(0, str(folder))


class Run:
    def __init__(self, request: Request, suite: Suite) -> None:
        self.request, self.suite = request, suite
        self.records, self.mirrored = Path(request.scratch, "records"), Path(request.scratch, "mirror")
        self.records.mkdir()
        self.obstacle: Refusal | None = None
        path, config = Path(request.path), suite.config
        if request.unsaved or not config.test_exec_root:
            mirror(path, request.unsaved or request.path, self.mirrored)
        root_in_mirror = f"{self.mirrored}{suite.root}"
        source_root = root_in_mirror if request.unsaved else str(suite.root)
        tests = lit.Test.TestSuite(config.name, source_root, config.test_exec_root or root_in_mirror, config)
        self.test = lit.Test.Test(tests, path.relative_to(suite.root).parts, config)

    def check_needs(self) -> None:
        """Before lit reads the test, since it would take a feature that it lacks as a reason to skip it."""
        try:
            parsed = TestRunner._parseKeywords(self.test.getSourcePath())
        except ValueError:
            return  # lit says what is wrong.
        written = [str(getattr(each, "command", None) or getattr(each, "value", "")) for each in parsed["RUN:"]]
        conditions = [each for key in ("REQUIRES:", "UNSUPPORTED:", "XFAIL:") for each in parsed[key] or []]
        conditions += re.findall(r"%if (.*?)%\{", "\n".join(written))
        features = set(re.findall(r"[-+=.\w]+", " ".join(conditions))) - self.suite.config.available_features
        unknown = list(obstacles.unknown_substitutions(self.suite, self.test, written))
        obstacles.check_skipped(self.suite, features | set(unknown))
        if unknown and (self.suite.skipped or not self.suite.is_own):
            # It may as well be meant literally, as `%arg0` is, so it is blamed only for a failure.
            self.obstacle = obstacles.undefined(unknown[0])

    def rewrite(self, number: int, command: str) -> str:
        if self.request.survey:
            recorder = [sys.executable, "-BS", str(Path(__file__).with_name("record_filecheck.py"))]
            recorder += [str(self.records), str(number), self.test.getSourcePath()]
            command = FILECHECK.sub(lambda found: f"{found[0]}{shlex.join(recorder)} ", command)
        if command.strip() and (self.request.survey or number < self.request.line):
            return f"{command.rstrip('; ')} || mkdir {shlex.quote(f'{self.records}/{number}.failed')}"
        return command

    def prepare(self, script: list[str], temporary: str) -> list[str]:
        """Takes the RUN lines once lit has made its substitutions."""
        lines = []
        for line in script:
            found = re.fullmatch(TestRunner.kPdbgRegex, line)
            place, command = found.groups() if found else ("command line", line)
            lines.append((int((re.findall(r"\d+", place) or [0])[0]), place, command))
        # XFAIL speaks of the whole test.
        if self.test.isExpectedToFail():
            self.request.line = 0
        last = self.request.line or sys.maxsize
        deciding = [command for number, _, command in lines if self.request.line <= number <= last]
        missing = obstacles.missing_tool(self.suite, deciding, os.path.dirname(temporary))
        if missing and (self.request.survey or self.suite.skipped or not self.suite.is_own):
            self.obstacle = missing
            raise missing
        self.obstacle = missing or self.obstacle
        return [
            TestRunner.buildPdbgCommand(place, self.rewrite(number, command))
            for number, place, command in lines
            if number <= last
        ]

    def run(self) -> dict[str, object]:
        self.check_needs()
        run_script = TestRunner._runShTest
        TestRunner._runShTest = lambda test, lit_config, external, script, temporary: run_script(
            test, lit_config, external, self.prepare(script, temporary), temporary
        )
        result = lit.worker._execute(self.test, self.suite.lit_config)
        self.test.setResult(result)
        if self.obstacle and (result.code.isFailure or result.code == lit.Test.XFAIL and self.suite.skipped):
            ran = result.code != lit.Test.UNRESOLVED
            return {"code": "REFUSED", "reason": str(self.obstacle), "output": self.shown(result.output) if ran else ""}
        return {
            "code": result.code.name,
            "output": self.shown(result.output),
            "failedLines": [int(each.stem) for each in self.records.glob("*.failed")],
            "uses": [json.loads(each.read_text()) for each in sorted(self.records.glob("*/use.json"))],
        }

    def shown(self, output: str) -> str:
        return output.replace(str(self.mirrored), "").encode(errors="replace").decode()


def is_test(request: Request, suite: Suite) -> bool:
    path = Path(request.path)
    if not suite.is_own:
        return b"RUN:" in path.read_bytes()
    return path.suffix in suite.config.suffixes and not suite.config.excludes & set(path.relative_to(suite.root).parts)


def answer(request: Request) -> Any:
    os.environ["PATH"] = os.pathsep.join([os.environ.get("PATH", os.defpath), *request.fallback_folders])
    os.environ["TMPDIR"] = request.scratch
    if request.opt_tool:
        offer_opt_tool(request)
    try:
        suite = load_suite(request)
        return Run(request, suite).run() if request.named or is_test(request, suite) else {"code": "EXCLUDED"}
    except (Refusal, OSError, SyntaxError) as error:
        return {"code": "REFUSED", "reason": str(error)}


if __name__ == "__main__":
    given = Request(**json.load(sys.stdin))
    Path(given.scratch, "result.json").write_text(json.dumps(answer(given)))
