"""The folder in which a test's text can differ from its file's, and it can write without littering the project."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
from pathlib import Path


class Scratch:
    def __init__(self, given: str) -> None:
        self.given = given
        # lit does not quote `%s` and `%t`, and substitutes in them again, so RUN lines need a plain path to the folder.
        self.is_aliased = not re.fullmatch(r"[\w./-]+", given + os.path.realpath(given), re.ASCII)
        self.folder = Path(given)
        if self.is_aliased:
            self.folder = Path("/proc", os.readlink("/proc/self"), "fd", str(os.open(given, os.O_RDONLY)))

    def mirror(self, test: Path, text: str) -> None:
        """Puts the file `text` at `mirrored(test)`, among links to all that the test could reach from there."""
        if self.holds(test):
            self.mirrored(test.parent).mkdir(parents=True, exist_ok=True)
        else:
            for step in [*reversed(test.parents), test][1:]:
                self.link_neighbours(step)
        shutil.copyfile(text, self.mirrored(test))

    def link_neighbours(self, path: Path) -> None:
        folder = self.mirrored(path.parent)
        folder.mkdir()
        with contextlib.suppress(OSError):  # A folder that cannot be listed, or a test that was never saved.
            for name in set(os.listdir(path.parent)) - {path.name, "Output"}:
                os.symlink(path.parent / name, folder / name)

    def holds(self, path: Path) -> bool:
        return Path(self.given) in path.parents

    def mirrored(self, path: Path) -> Path:
        if self.holds(path):
            return self.folder / path.relative_to(self.given)
        return self.folder / "mirror" / path.relative_to(path.anchor)

    def lasting(self, text: str) -> str:
        """The text with paths that still hold once this process, and with it the alias, is gone."""
        return text.replace(f"{self.folder}/", f"{self.given}/")

    def shown(self, output: str) -> str:
        """The output with the project's paths in place of the mirror's."""
        for folder in (self.folder, os.path.realpath(self.given)):
            output = output.replace(f"{folder}/mirror/", "/")
        return self.lasting(output)
