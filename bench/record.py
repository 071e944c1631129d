#!/usr/bin/env python3
"""Records what an editor sends, for traffic.py. Name this program as the editor's server, with two variables set:

  MLIRD        the real server
  MLIRD_TRACE  the file to write

Then type in one file, from the start of an empty line. The trace starts with the editor's capabilities. Each further line
has the ms since the first key, a method, an id and parameters. Lines of the text count from that of the first key.
"""

import json
import os
import subprocess
import sys
import time

from session import URI, Json, encode, read_body, shift_lines


def main() -> int:
    server = subprocess.Popen([os.environ["MLIRD"], *sys.argv[1:]], stdin=subprocess.PIPE)
    assert server.stdin
    first: tuple[float, int, str] | None = None
    with open(os.environ["MLIRD_TRACE"], "w", buffering=1) as trace:
        while body := read_body(sys.stdin.buffer):
            message = json.loads(body)
            server.stdin.write(encode(message))
            server.stdin.flush()
            params: Json = message.get("params") or {}
            if message.get("method") == "initialize":
                print(json.dumps(params["capabilities"], separators=(",", ":")), file=trace)
            if not first and "contentChanges" in params:
                line = params["contentChanges"][0]["range"]["start"]["line"]
                first = time.perf_counter(), line, params["textDocument"]["uri"]
            if first and "method" in message:
                params.pop("textDocument", None)
                at = round((time.perf_counter() - first[0]) * 1000)
                entry = [at, message["method"], message.get("id"), shift_lines(params, -first[1])]
                print(json.dumps(entry, separators=(",", ":")).replace(first[2], URI), file=trace)
    server.stdin.close()
    return server.wait()


if __name__ == "__main__":
    sys.exit(main())
