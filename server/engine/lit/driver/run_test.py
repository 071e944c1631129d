"""Runs one test with LLVM's lit. It reads a `Request` as JSON, and writes `result.json` in its scratch folder.

Any Python 3 must be able to read this file.
"""

import json
import os
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 8)

if __name__ == "__main__":
    folder = Path(__file__).resolve().parent
    if sys.version_info < OLDEST_PYTHON:
        packaged = str(folder.parent / "python/bin/python3")
        if not os.path.exists(packaged):
            sys.exit("it needs Python %d.%d or later, and the python3 on PATH is older" % OLDEST_PYTHON)
        os.execv(packaged, [packaged, "-E", "-B", __file__])

    from mlird_lit.request import Request
    from mlird_lit.run import answer

    # This folder must not hide a module that a suite imports. The two packages in it are already loaded.
    sys.path[:] = [each for each in sys.path if Path(each).resolve() != folder]
    request = Request(**json.load(sys.stdin))
    Path(request.scratch, "result.json").write_text(json.dumps(answer(request)))
