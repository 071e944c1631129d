"""Finds and loads a test's lit suite: the built one, else as much of its source as needs no build, else a plain one."""

from __future__ import annotations

import ast
import re
import shlex
import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator

import lit.formats
import lit.llvm
from lit.LitConfig import LitConfig
from lit.TestingConfig import TestingConfig

from request import Request


@dataclass
class Skipped:
    """A statement of a configuration that failed, as one does that needs a value from the build."""

    place: str
    # The strings in it and the attributes that it sets, which tell what it may have been for.
    words: set[str]


@dataclass
class Suite:
    lit_config: Any
    config: Any
    root: Path
    # Whether a configuration of the project's was found.
    is_own: bool = False
    skipped: list[Skipped] = field(default_factory=list)

    def load(self, path: Path) -> None:
        scope = {"config": self.config, "lit_config": self.lit_config, "__file__": str(path)}
        # lit gives these two to every configuration.
        exec("import os, sys", scope)
        for statement in ast.parse(path.read_bytes(), str(path)).body:
            try:
                exec(compile(ast.Module([statement], []), str(path), "exec"), scope)
            except (Exception, SystemExit) as error:
                if isinstance(error, SystemExit) and not error.args:
                    break
                self.skipped.append(Skipped(f"{path}:{statement.lineno}", set(words_in(statement))))
        self.config.finish(self.lit_config)


def words_in(statement: ast.AST) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr


def new_suite(request: Request, root: Path) -> Suite:
    lit_config = LitConfig(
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
    suite = Suite(lit_config, TestingConfig.fromdefaults(lit_config), root)
    lit_config.load_config = lambda _, path: suite.load(Path(path))
    return suite


def first_in(folder: Path, names: list[str]) -> Path | None:
    return next((folder / name for name in names if (folder / name).is_file()), None)


def site_candidates(request: Request, root: Path) -> Iterator[Path]:
    """A build mirrors the source's folders, under `tools/NAME` if the project is built as a part of LLVM."""
    built = [Path(folder) for folder in request.tool_folders] + [Path(request.opt_tool).parent] * bool(request.opt_tool)
    named = [build for above in root.parents for build in sorted(above.glob("*build*"))]
    for build in dict.fromkeys(built + [folder.parent for folder in built] + named):
        if (build / "CMakeCache.txt").is_file():
            for top in [build, *sorted(build.glob("tools/*"))]:
                for above in reversed(root.parents):
                    if site := first_in(top / root.relative_to(above), ["lit.site.cfg.py", "lit.site.cfg"]):
                        yield site


def load_built(request: Request, source: Path) -> Suite | None:
    for site in site_candidates(request, source.parent):
        suite = new_suite(request, source.parent)

        def load_if_ours(_: object, path: str, suite: Suite = suite) -> None:
            if Path(path).resolve() == source.resolve():
                suite.is_own = True
                suite.lit_config.load_config = lambda _, more: suite.load(Path(more))
                suite.load(source)

        suite.lit_config.load_config = load_if_ours
        suite.load(site)
        if suite.is_own:
            suite.config.test_exec_root = suite.config.test_exec_root or str(site.parent)
            return suite
    return None


def load_root(request: Request) -> Suite:
    for folder in Path(request.path).parents:
        site = first_in(folder, ["lit.site.cfg.py", "lit.site.cfg"])
        source = site or first_in(folder, ["lit.cfg.py", "lit.cfg"])
        if not source:
            continue
        if built := not site and load_built(request, source):
            return built
        suite = new_suite(request, folder)
        suite.is_own = True
        if not site and b"llvm_config" in source.read_bytes():
            lit.llvm.initialize(suite.lit_config, suite.config)
        suite.load(source)
        return suite
    suite = new_suite(request, Path(request.path).parent)
    lit.llvm.initialize(suite.lit_config, suite.config)
    return suite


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
    config.available_features.update(request.features)
    if request.filecheck_options:
        config.environment["FILECHECK_OPTS"] = request.filecheck_options
    # LLVM's suites run RUN lines in bash, except on Windows.
    config.test_format = config.test_format or lit.formats.ShTest(execute_external=True)


def load_suite(request: Request) -> Suite:
    suite = load_root(request)
    for folder in reversed(Path(request.path).parents):
        if suite.root in folder.parents and (local := first_in(folder, suite.lit_config.local_config_names)):
            suite.load(local)
    add_settings(request, suite)
    return suite
