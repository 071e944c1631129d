"""Has lit run the test, and makes the answer."""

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

from . import obstacles
from .output import MAX_MIB, bound_output
from .request import Refusal, Request
from .scratch import Scratch
from .settings import add_settings, offer_opt_tool
from .suite import Suite, load_suite

# A FileCheck that starts a command. One after `not` is left alone.
FILECHECK = re.compile(r"""(^|[|&;({])(\s*)(?=["']?([^\s|&;]*/)?FileCheck(-\d+)?["']?\s)""")


def place_test(request: Request, suite: Suite, scratch: Scratch) -> Any:
    """Unsaved text is read from the mirror, and a test with no folder to run in runs there."""
    config, root = suite.config, suite.source_root
    if request.unsaved or not suite.exec_root:
        scratch.mirror(root.joinpath(*suite.path_in_suite), request.unsaved or request.path)
    source_root = scratch.mirrored(root) if request.unsaved else root
    tests = lit.Test.TestSuite(config.name, str(source_root), suite.exec_root or str(scratch.mirrored(root)), config)
    if scratch.is_aliased:
        # `%{s:real}` would resolve the alias.
        for letters, folder in [("sSp", tests.source_root), ("t", tests.exec_root)]:
            if scratch.folder in Path(folder, "test").parents:
                config.substitutions += [(f"%{{/?{letter}:real}}", f"%{letter}") for letter in letters]
    return lit.Test.Test(tests, suite.path_in_suite, config)


class Run:
    def __init__(self, request: Request, suite: Suite, scratch: Scratch) -> None:
        self.request, self.suite, self.scratch = request, suite, scratch
        self.records = scratch.folder / "records"
        self.records.mkdir()
        self.obstacle: Refusal | None = None
        self.test = place_test(request, suite, scratch)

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
        self.obstacle = obstacles.split_path(self.test.getSourcePath(), written) or self.obstacle

    def rewrite(self, number: int, command: str) -> str:
        if self.request.survey:
            recorder = [sys.executable, "-BIS", str(Path(__file__).with_name("record_filecheck.py"))]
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
        if self.is_expected_to_fail():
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
        bound_output(self.note_flood)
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
            "uses": [self.use_in(each.parent) for each in sorted(self.records.glob("*/use.json"))],
            "expectedToFail": self.is_expected_to_fail(),
        }

    def note_flood(self) -> None:
        self.obstacle = Refusal(f"the test prints more than mlird's limit of {MAX_MIB} MiB")

    def is_expected_to_fail(self) -> bool:
        try:
            return bool(self.test.isExpectedToFail())
        except ValueError:
            return False  # The XFAIL line is malformed, and lit's result says so.

    def use_in(self, record: Path) -> dict[str, object]:
        use = json.loads((record / "use.json").read_text())
        arguments = [self.scratch.lasting(each) for each in use["arguments"]]
        return {"line": use["line"], "arguments": arguments, "input": self.scratch.lasting(str(record / "input"))}

    def shown(self, output: str) -> str:
        # lit resolves the links in a suite's root, and mlird looks for the test by the path that it gave.
        as_lit_has_it = str(self.suite.source_root.joinpath(*self.suite.path_in_suite))
        output = self.scratch.shown(output).replace(as_lit_has_it, self.request.path)
        return output.encode(errors="replace").decode()


def answer(request: Request) -> dict[str, object]:
    scratch = Scratch(request.scratch)
    os.environ["PATH"] = os.pathsep.join([os.environ.get("PATH", os.defpath), *request.fallback_folders])
    os.environ["TMPDIR"] = str(scratch.folder)
    if request.opt_tool:
        offer_opt_tool(request, scratch.folder / "tool")
    try:
        suite = load_suite(request)
        if not suite.includes_test:
            obstacles.check_suffixes(suite)
            return {"code": "EXCLUDED"}
        add_settings(request, suite)
        return Run(request, suite, scratch).run()
    except (Refusal, OSError) as error:
        return {"code": "REFUSED", "reason": str(error).encode(errors="replace").decode()}
