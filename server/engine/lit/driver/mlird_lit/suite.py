"""Has lit's discovery find a test's suite: the built one, else as much as needs no build, else a plain one."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

import lit.formats
import lit.llvm
import lit.Test
from lit import discovery
from lit.TestingConfig import TestingConfig

from .loader import Loader, OtherSuite, describe
from .request import Refusal, Request
from .trust import is_projects_suite
from .unbuilt import Skipped


@dataclass
class Suite:
    """What the suite says of one test."""

    lit_config: Any
    # That of the test's folder, with each `lit.local.cfg` on the way to it.
    config: Any
    source_root: Path
    path_in_suite: tuple[str, ...]
    # Empty if neither the suite nor a build gives a folder to run in.
    exec_root: str
    # Whether a configuration of the project's was found.
    is_own: bool
    skipped: list[Skipped]
    # Whether the test is to be run: it was named, or a run of the whole suite would include it.
    includes_test: bool


class NoNestedSuites(dict):  # type: ignore[type-arg]  # Python 3.8 cannot subscript dict.
    """A cache for lit's discovery that takes each nested suite for the outer one, so that lit passes it over."""

    def __init__(self, outer: Any) -> None:
        self.outer = outer

    def get(self, *_: object) -> Any:
        return self.outer, ()


def is_discovered(tests: Any, path_in_suite: tuple[str, ...], lit_config: Any, local_configs: Any) -> bool:
    """lit walks down from the suite's root. It is shown only the folders on the way, so it loads no other's files."""
    source_path = tests.getSourcePath
    tests.getSourcePath = lambda parts: source_path(parts) if tuple(parts) == path_in_suite[: len(parts)] else ""
    found = discovery.getTestsInSuite(tests, (), lit_config, NoNestedSuites(tests), local_configs)
    return any(test.path_in_suite == path_in_suite for test in found)


def default_format() -> Any:
    # LLVM's suites run RUN lines in bash, except on Windows.
    return lit.formats.ShTest(execute_external=True)


def plain_suite(request: Request, path: Path) -> Suite:
    lit_config = Loader(request, is_built=True).lit_config
    config = TestingConfig.fromdefaults(lit_config)
    config.test_format = default_format()
    config.available_features.update(request.features)
    lit.llvm.initialize(lit_config, config)
    is_test = request.named or b"RUN:" in path.read_bytes()
    return Suite(lit_config, config, path.parent, (path.name,), "", False, [], is_test)


def own_suite(request: Request, path: Path, loader: Loader, tests: Any, folder: Path, built_in: str) -> Suite:
    """`tests` is lit's suite, whose `lit.cfg.py` is in `folder`."""
    tests.config.available_features.update(request.features)
    if loader.unbuilt:
        tests.config.test_format = tests.config.test_format or default_format()
    root = next((above for above in path.parents if above.resolve() == Path(tests.source_root)), None)
    if not root:
        # The suite takes its tests from another folder, so this one runs only if it is named.
        tests.source_root = str(folder.resolve())
    parts = path.relative_to(root or folder).parts
    local_configs: dict[Any, Any] = {}
    config = discovery.getLocalConfig(tests, parts[:-1], loader.lit_config, local_configs)
    is_test = request.named or bool(root) and is_discovered(tests, parts, loader.lit_config, local_configs)
    # lit's own `exec_root` has its links resolved, which would undo the alias of the scratch folder.
    exec_root = os.path.abspath(tests.config.test_exec_root) if tests.config.test_exec_root else built_in
    skipped = loader.unbuilt.skipped if loader.unbuilt else []
    return Suite(loader.lit_config, config, Path(tests.source_root), parts, exec_root, True, skipped, is_test)


def sites_in(build: Path, folder: Path, lit_config: Any) -> Iterator[str]:
    """A build mirrors the source's folders, under `tools/NAME` if the project is built as a part of LLVM."""
    for top in [build, *sorted(build.glob("tools/*"))]:
        for above in [*reversed(folder.parents), folder]:
            mirrored = top / folder.relative_to(above)
            if site := discovery.chooseConfigFileFromDir(mirrored, lit_config.site_config_names):
                yield site


def built_suite(request: Request, path: Path, source: Path, sites: Iterator[str]) -> Suite | None:
    """Only running a site configuration tells whose it is. One that stops before it tells may be this suite's."""
    doubts = []
    for site in sites:
        loader = Loader(request, is_built=True, awaited=source)
        loader.lit_config.params["config_map"] = {str(source.resolve()): site}
        try:
            tests, _ = discovery.getTestSuite(str(source.parent), loader.lit_config, {})
        except OtherSuite:
            continue
        except Refusal as refusal:
            if not loader.awaited:
                raise
            doubts.append(refusal)
        if not loader.awaited:
            return own_suite(request, path, loader, tests, source.parent, os.path.dirname(site))
    if doubts:
        raise doubts[0]
    return None


def load_from(request: Request, path: Path, source: Path, lit_config: Any) -> Suite:
    is_site = source.name in lit_config.site_config_names
    for build in [] if is_site else request.builds:
        if built := built_suite(request, path, source, sites_in(Path(build), source.parent, lit_config)):
            return built
    loader = Loader(request, is_built=is_site)
    tests, _ = discovery.getTestSuite(str(source.parent), loader.lit_config, {})
    return own_suite(request, path, loader, tests, source.parent, "")


def load_suite(request: Request) -> Suite:
    path = Path(os.path.normpath(request.path))
    lit_config = Loader(request, is_built=True).lit_config
    is_untitled = Path(request.scratch) in path.parents
    nearest = next(filter(None, (discovery.dirContainsTestSuite(each, lit_config) for each in path.parents)), None)
    if is_untitled or not nearest or not is_projects_suite(request, Path(nearest)):
        return plain_suite(request, path)
    try:
        return load_from(request, path, Path(nearest), lit_config)
    except (Exception, SystemExit) as error:
        # lit copies a configuration, and calls its test format, outside of any configuration file.
        raise Refusal(f"lit cannot load the suite of {nearest}: {describe(error)}")
