"""An opt tool made of MLIR's Python bindings: mlird_opt.py --package=jaxlib.mlir [FLAG...] [FILE].

With --serve=SOCKET it loads the bindings once, and takes commands there. With --paths it prints where
this Python looks for packages.
"""

from __future__ import annotations

import sys

from mlird_bindings import Bindings
from mlird_server import listen, serve


def main(arguments: list[str]) -> int:
    if arguments == ["--paths"]:
        print("\n".join(sys.path[1:]))
        return 0
    package, *flags = arguments
    bindings = Bindings(package.removeprefix("--package="))
    if flags and flags[0].startswith("--serve="):
        # Clients can connect, and wait, while the bindings load.
        listener = listen(flags[0].removeprefix("--serve="))
        bindings.load()
        serve(listener, bindings.run)
    bindings.load()
    return bindings.run(flags, sys.stdin.buffer.read)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
