"""A stand-in for a test's folder, in which its text can differ and it can write without littering the project."""

from __future__ import annotations

import contextlib
import os
import shutil
from pathlib import Path


def mirror(test: Path, text: str, top: Path) -> None:
    """Puts the file `text` at the test's path under `top`, among links to all that the test could reach from there."""
    for step in [*reversed(test.parents), test][1:]:
        folder = top / step.parent.relative_to(step.anchor)
        folder.mkdir()
        with contextlib.suppress(OSError):  # A folder that cannot be listed, or a test that was never saved.
            for name in set(os.listdir(step.parent)) - {step.name, "Output"}:
                os.symlink(step.parent / name, folder / name)
    shutil.copyfile(text, top / test.relative_to(test.anchor))
