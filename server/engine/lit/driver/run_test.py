"""Runs one test with LLVM's lit. It reads a `Request` as JSON, and writes `result.json` in its scratch folder."""

import json
import sys
from pathlib import Path

from mlird_lit.request import Request
from mlird_lit.run import answer

if __name__ == "__main__":
    # This folder must not hide a module that a suite imports. The two packages in it are already loaded.
    sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != Path(__file__).resolve().parent]
    request = Request(**json.load(sys.stdin))
    Path(request.scratch, "result.json").write_text(json.dumps(answer(request)))
