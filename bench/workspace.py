#!/usr/bin/env python3
"""Measures the index of a checkout beside `grep -r`, and prints a row of a Markdown table.

  cold, warm  from the start of the server to its first answer about the workspace, without and with the cache
  memory      proportional set size of all the server's processes, after the questions
  references  median and worst time for the ops of some tests; grep has the same names
"""

import argparse
import os
import random
import re
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from session import Session, position, since

OPS = 40
OP = re.compile(r'(?m)^\s*%\w+ = "?([a-z_]+\.[\w.]+)')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird")
    parser.add_argument("checkout", type=Path)
    options = parser.parse_args()
    root = options.checkout.resolve()
    names = sorted({name for path in root.rglob("*.mlir") for name in OP.findall(path.read_text(errors="replace"))})
    names = random.Random(1).sample(names, OPS)
    text = "".join(f'"{name}"() : () -> ()\n' for name in names)

    starts = []
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        for _ in ("cold", "warm"):
            with closing(Session(options.mlird, "", uri=(root / "probe.mlir").as_uri())) as session:
                session.request("mlird/findClass", {"name": "Anything"})
                starts.append(since(session.started))
        with closing(Session(options.mlird, text, uri=(root / "probe.mlir").as_uri())) as session:
            session.await_verdict()
            session.request("mlird/findClass", {"name": "Anything"})
            ours = [session.request("textDocument/references", {"position": position(n, 2)})[0] for n in range(OPS)]
            memory = session.memory_mib()
    greps = []
    for name in names[:10]:
        start = time.perf_counter()
        subprocess.run(["grep", "-rnF", "--exclude-dir=.git", name, root], capture_output=True, check=True)
        greps.append(since(start))
    files = sum(len(names) for _, _, names in os.walk(root))
    cells = [files, *starts, memory, median(ours), max(ours), median(greps)]
    print(f"| {root.name} | " + " | ".join(f"{cell:,.0f}" for cell in cells) + " |")


if __name__ == "__main__":
    main()
