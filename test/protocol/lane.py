"""The example dialect, and what every route to it must give."""

import os
from contextlib import closing
from pathlib import Path

from client import Client, eventually
from project import Project

SOURCES = Path(__file__).resolve().parents[2] / "dialect" / "example"
BUILT = Path(os.environ.get("MLIRD_EXAMPLE", SOURCES / "build"))
TOOL, PLUGIN, TABLEGEN = BUILT / "lane-opt", BUILT / "LanePlugin.so", SOURCES / "Lane.td"

SUM = (SOURCES / "sum.mlir").read_text()
BAD_MASK = SUM.replace("xor 1", "xor 64")
COMPLAINT = "'lane.shuffle' op mask 64 reaches outside the wave of 64 lanes"


def check_route(server, settings):
    """Asserts a verifier error, a documented hover, a fold preview and an inline preview."""
    with closing(Project()) as project, closing(Client(server)) as client:
        project.configure(**settings)
        client.initialize(initializationOptions={"trusted": True})
        document = project.open(client, BAD_MASK)

        (error,) = eventually(document.errors)
        assert (error["message"], error["range"]) == (COMPLAINT, document.range_of("lane.shuffle")), error
        document.replace("xor 64", "xor 1")
        document.await_codes()

        eventually(lambda: "Reads a value from a partner lane" in document.hover("shuffle"))

        folded = document.preview("fold")
        assert "xor 2" in folded["before"] and "xor 2" not in folded["after"], folded

        inlined = document.preview("inline", range=document.range_of("call"))
        caller = inlined["after"].partition("@sum_of_pair")[2]
        assert "call" in inlined["before"] and "call" not in caller and "xor 1" in caller, inlined
