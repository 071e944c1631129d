"""Decides which configuration files may run. `Request.root` and `Request.owners` say whom the user trusts."""

from __future__ import annotations

import os
from pathlib import Path

from .request import Refusal, Request


def is_in_root(request: Request, folder: Path) -> bool:
    if not request.root:
        return False
    root = Path(request.root)
    return root in (folder, *folder.parents) or root.resolve() in (folder.resolve(), *folder.resolve().parents)


def is_projects_suite(request: Request, config: Path) -> bool:
    """False for another user's configuration above the root, as in /tmp. The user's own there is refused."""
    if is_in_root(request, config.parent):
        return True
    if config.stat().st_uid not in request.owners:
        return False
    raise Refusal(
        f"the test's suite is {config}, which is above the trusted folder {request.root}; open or trust {config.parent}"
    )


def read_trusted(request: Request, config: str) -> bytes:
    with open(config, "rb") as file:
        # The open file is asked, so a link that changes meanwhile cannot bring in another.
        owner = os.fstat(file.fileno()).st_uid
        if owner not in request.owners:
            raise Refusal(
                f"{config} belongs to another user (id {owner}), so it is not run; if you trust it, make it yours"
            )
        return file.read()
