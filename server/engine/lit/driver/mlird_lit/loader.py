"""Runs each configuration file that lit asks for: only a trusted one, and so that its failure is a `Refusal`."""

from __future__ import annotations

import os
import sys
import traceback
from pathlib import Path
from typing import Any, NoReturn

from lit.LitConfig import LitConfig
from lit.TestingConfig import TestingConfig

from .request import Refusal, Request
from .trust import read_trusted
from .unbuilt import Unbuilt


class OtherSuite(Refusal):
    """A site configuration has turned out to be that of another suite of the build."""


def abort(message: object) -> NoReturn:
    raise SystemExit(str(message))


def describe(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return error.code if isinstance(error.code, str) else f"it exits with status {error.code or 0}"
    return f"{type(error).__name__}: {error}"


def place_of(error: BaseException, path: str) -> str:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == path]
    if isinstance(error, SyntaxError) and error.filename == path and error.lineno:
        lines.append(error.lineno)
    return f"{path}:{lines[-1]}" if lines else path


class Loader:
    """lit's discovery and `lit_config.load_config` both load through the Loader that was made last."""

    def __init__(self, request: Request, is_built: bool, awaited: Path | None = None) -> None:
        self.request = request
        # The `lit.cfg.py` that a site configuration must load to be its suite's. None once it has.
        self.awaited = awaited
        self.lit_config = LitConfig(
            progname="lit",
            path=request.tool_folders,
            diagnostic_level="error",
            useValgrind=False,
            valgrindLeakCheck=False,
            valgrindArgs=[],
            noExecute=False,
            debug=False,
            isWindows=False,
            order=None,
            params={},
        )
        # lit runs no test after either.
        self.lit_config.fatal = self.lit_config.error = abort
        self.unbuilt = None if is_built else Unbuilt(self.lit_config)
        TestingConfig.load_from_path = lambda config, path, litConfig: self.load(config, os.fspath(path))

    def load(self, config: Any, path: str) -> None:
        if self.awaited and Path(path).resolve() == self.awaited.resolve():
            self.awaited = None
        elif self.awaited and Path(path).name in self.lit_config.config_names:
            raise OtherSuite()
        source = read_trusted(self.request, path)
        # lit gives a configuration the globals of this module, which include `os` and `sys`.
        variables = dict(vars(sys.modules["lit.TestingConfig"]), config=config, lit_config=self.lit_config)
        variables["__file__"] = path
        try:
            if self.unbuilt:
                self.unbuilt.run(source, path, variables)
            else:
                exec(compile(source, path, "exec", dont_inherit=True), variables)
        except (Exception, SystemExit) as error:
            # For lit, a bare `sys.exit()` only ends the file.
            if not isinstance(error, SystemExit) or error.args:
                raise Refusal(f"the suite's configuration stops at {place_of(error, path)}: {describe(error)}")
        config.finish(self.lit_config)
