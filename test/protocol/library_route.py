"""The example dialect through the installed library, all outside the checkout.

Usage: library_route.py CMAKE BUILD_FOLDER [CMAKE_OPTION...]
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import lane

cmake, build, *options = sys.argv[1:]
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    subprocess.run([cmake, "--install", build, "--prefix", folder / "first"], check=True, stdout=subprocess.DEVNULL)
    prefix = (folder / "first").rename(folder / "moved")
    source = shutil.copytree(lane.SOURCES, folder / "lane", ignore=shutil.ignore_patterns("build"))
    subprocess.run([cmake, "-S", source, "-B", source / "build", f"-DCMAKE_PREFIX_PATH={prefix}", *options], check=True)
    subprocess.run([cmake, "--build", source / "build", "--target", "lane-lsp"], check=True)

    lane.check_route(source / "build" / "lane-lsp", {"tablegen": [source / "Lane.td"]})
    subprocess.run([prefix / "bin" / "mlird", "check", source / "sum.mlir"], check=True)
