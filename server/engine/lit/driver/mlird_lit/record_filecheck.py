"""Usage: record_filecheck.py FOLDER LINE TEST FILECHECK ARGUMENT...

Stands for a FileCheck that reads its directives from TEST: saves its input and options in FOLDER, and succeeds.
"""

from __future__ import annotations

import json
import os
import shlex
import sys
import tempfile


def main() -> None:
    folder, line, test, *command = sys.argv[1:]
    if not any(os.path.realpath(word) == os.path.realpath(test) for word in command[1:]):
        os.execvp(command[0], command)
    arguments = shlex.split(os.environ.get("FILECHECK_OPTS", "")) + command[1:]
    source: int | str = sys.stdin.fileno()
    for word, following in zip(arguments, arguments[1:] + [""]):
        name, equals, value = word.lstrip("-").partition("=")
        if name == "input-file":
            source = value if equals else following
    record = tempfile.mkdtemp(prefix=f"{int(line):09}-", dir=folder)
    with open(source, "rb") as given, open(f"{record}/input", "wb") as saved:
        saved.write(given.read())
    with open(f"{record}/use.json", "w") as use:
        json.dump({"line": int(line), "arguments": arguments}, use)


if __name__ == "__main__":
    main()
