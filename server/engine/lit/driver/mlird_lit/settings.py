"""Gives a test what `.mlird.json` says, and what MLIR's own suite would give where the project's suite is silent."""

from __future__ import annotations

import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import Iterator

from .request import Request
from .suite import Suite


def offer_opt_tool(request: Request, folder: Path) -> None:
    """RUN lines find it by its name, also without a number as in `mlir-opt-22`, and nothing else of its folder."""
    folder.mkdir()
    script = folder / re.sub(r"-\d+$", "", Path(request.opt_tool).name)
    script.write_text(f'#!/bin/sh\nexec {shlex.quote(request.opt_tool)} "$@"\n')
    script.chmod(0o700)
    request.tool_folders.insert(0, str(folder))


def usual_substitutions(search_path: str) -> Iterator[tuple[str, str]]:
    """Those of MLIR's own suite that do not depend on a build."""
    for name in ("%python", "%PYTHON"):
        yield name, shlex.quote(sys.executable)
    yield "%shlibext", ".so"
    if runner := shutil.which("mlir-runner", path=search_path):
        for library in sorted(Path(runner).resolve().parent.parent.glob("lib/libmlir_*.so*")):
            yield "%" + library.name[len("lib") :].partition(".")[0], str(library)


def add_settings(request: Request, suite: Suite) -> None:
    config = suite.config
    given = [(re.escape(name), value) for name, value in request.substitutions]
    # `%opt` must not take the start of `%opt-flags`.
    config.substitutions[:0] = sorted(given, key=lambda each: -len(each[0]))
    if suite.skipped or not suite.is_own:
        if request.opt_tool:
            config.substitutions.append(("%" + re.escape(Path(request.opt_tool).name), shlex.quote(request.opt_tool)))
        config.substitutions += [
            (name + r"\b", value) for name, value in usual_substitutions(config.environment["PATH"])
        ]
    if request.filecheck_options:
        config.environment["FILECHECK_OPTS"] = request.filecheck_options
