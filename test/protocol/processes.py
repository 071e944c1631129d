"""The processes that a server has started."""

import contextlib
import os
import select
from pathlib import Path

from client import PATIENCE_SECONDS


def children(pid):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if int(parent) == pid and state != "Z":
                found.append(int(stat.parent.name))
    return found


def name_of(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/comm").read_text().strip()


def watch(test, pids):
    """Descriptors of the processes, which unlike their ids cannot come to mean others."""
    handles = []
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            handles.append(os.pidfd_open(pid))
            test.addCleanup(os.close, handles[-1])
    test.assertTrue(handles)
    return handles


def assert_ended(handles):
    for handle in handles:
        assert select.select([handle], [], [], PATIENCE_SECONDS)[0], "a process lives on"
