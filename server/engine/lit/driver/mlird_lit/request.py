"""What mlird asks of the driver. `engine/lit/Runner.cpp` writes it."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Request:
    path: str
    scratch: str
    # A file with the text to run, if that is not what `path` holds; else empty.
    unsaved: str
    # False for a file that was only found in a folder, which its suite may exclude.
    named: bool
    # Only the RUN line that starts on this line, counted from 1, decides; 0 for all of them.
    line: int
    # Runs every RUN line whatever fails, and records what each FileCheck is given.
    survey: bool
    # The trusted folder. The test is in it, or in `scratch` if it is an untitled text.
    root: str
    # The ids of the users whose configuration files may run.
    owners: list[int]
    # The top folders of the builds that may be used, nearest first.
    builds: list[str]
    # Searched before PATH, and after it.
    tool_folders: list[str]
    fallback_folders: list[str]
    opt_tool: str
    substitutions: list[tuple[str, str]]
    features: list[str]
    filecheck_options: str


class Refusal(BaseException):
    """The test cannot be run just as lit would run it in the project's build.

    It is no `Exception`, so that an `except Exception` in a suite's configuration does not swallow it.
    """
