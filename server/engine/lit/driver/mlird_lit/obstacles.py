"""Names what a test needs and does not get."""

from __future__ import annotations

import os
import re
import shutil
from typing import Any, Iterator

from lit import ShUtil, TestRunner

from .request import Refusal
from .suite import Suite

# They run the command that follows them.
LEADERS = {"not", "!", "--crash", "env", "{", "(", "if", "then", "else", "do", "time", "exec"}
BUILTINS = set(
    ": [ [[ cd done echo eval exit export false fi for popd pushd set source true ulimit umask while }".split()
)


def commands_in(parsed: Any) -> Iterator[Any]:
    if isinstance(parsed, ShUtil.Seq):
        yield from commands_in(parsed.lhs)
        yield from commands_in(parsed.rhs)
    else:
        yield from parsed.commands


def programs_in(line: str) -> Iterator[str]:
    try:
        parsed = ShUtil.ShParser(line).parse()
    except (ValueError, AssertionError):
        return  # The shell that runs it says what is wrong, if anything is.
    for command in commands_in(parsed):
        words = [word.lstrip("(") for word in command.args if isinstance(word, str)]
        yield from [word for word in words if word and word not in LEADERS and "=" not in word][:1]


def missing_tool(suite: Suite, lines: list[str], temporary: str) -> Refusal | None:
    for line in lines:
        for program in programs_in(line):
            may_be_made = program.startswith((temporary, ".", "-")) or re.search("[$`]", program)
            if program in BUILTINS or may_be_made or shutil.which(program, path=suite.config.environment["PATH"]):
                continue
            if program.startswith("%"):
                return undefined(program)
            return Refusal(
                f"the tool '{os.path.basename(program)}' was not found; build it, or name its folder in litToolFolders"
            )
    return None


def split_path(path: str, written: list[str]) -> Refusal | None:
    """lit puts the test's path into a command as it is."""
    unquoted = re.sub(r""""[^"]*"|'[^']*'|%%""", "", "\n".join(written))
    for letters, meant in [("s", path), ("Sp", os.path.dirname(path))]:
        if " " in meant and (found := re.search(rf"%[{letters}]\b", unquoted)):
            return Refusal(f"the test's path has a space, at which lit splits {found[0]}; rename it, or quote that")
    return None


def undefined(substitution: str) -> Refusal:
    return Refusal(f"the substitution '{substitution}' is not defined; give it in litSubstitutions")


def unknown_substitutions(suite: Suite, test: Any, written: list[str]) -> Iterator[str]:
    """lit leaves these as they are, or takes the `%s` of `%shlibdir` for the test's path."""
    patterns = [pattern for pattern, _ in TestRunner.getDefaultSubstitutions(test, "/", "/") if len(pattern) > 2]
    for line in written:
        for found in re.finditer(r"%%|%[A-Za-z_][\w-]*", line):
            name = found[0].rstrip("-")
            is_lits = re.fullmatch(r"%(%|dbg|if|else|[sSpt]([-_\d].*)?)", name)
            if not is_lits and not any(re.match(pattern, line[found.start() :]) for pattern in patterns):
                yield name


def check_skipped(suite: Suite, needed: set[str]) -> None:
    """Refuses if a statement that could not be loaded may have had a say in the test."""
    needed = needed | {"unsupported"} | ({"FILECHECK_OPTS"} - set(suite.config.environment))
    for skipped in suite.skipped:
        for word in sorted(skipped.words & needed):
            what = "whether this test is supported" if word == "unsupported" else f"'{word}'"
            raise Refusal(
                f"{what} depends on the project's build ({skipped.place}); build it, or give that in .mlird.json"
            )


def check_suffixes(suite: Suite) -> None:
    """Without its suffixes a suite has no tests, which must not look as if it excluded this one."""
    for skipped in suite.skipped:
        if "suffixes" in skipped.words and not suite.config.suffixes:
            raise Refusal(
                f"which files are tests depends on the project's build ({skipped.place}); build it, or name the test"
            )
