"""Bounds what lit reads from the programs of a test, since it keeps all of that in memory."""

from __future__ import annotations

import contextlib
import subprocess
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, Callable

MAX_MIB = 64


def bound_output(on_flood: Callable[[], None]) -> None:
    """From now on, a program that prints too much is ended."""

    def read(process: Any, stream: IO[Any] | None) -> Any:
        if stream is None:
            return None
        # Closing it also stops the programs that a shell has started.
        with stream:
            text = stream.read(MAX_MIB << 20)
        if len(text) == MAX_MIB << 20:
            on_flood()
            process.kill()
        return text

    def communicate(process: Any, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        with ThreadPoolExecutor() as pool:
            output, errors = (pool.submit(read, process, each) for each in (process.stdout, process.stderr))
            if process.stdin:
                with contextlib.suppress(BrokenPipeError), process.stdin:
                    if input:
                        process.stdin.write(input)
        process.wait()
        return output.result(), errors.result()

    setattr(subprocess.Popen, "communicate", communicate)
