"""One server with one open document. Times are in milliseconds, and leave out the encoding of messages."""

import contextlib
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

URI = "file:///bench/input.mlir"
INCREMENTAL_SYNC = 2


def position(line: int, column: int) -> Json:
    return {"line": line, "character": column}


def span(line: int, column: int, length: int = 0) -> Json:
    return {"start": position(line, column), "end": position(line, column + length)}


def since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def frame(method: str, params: Json, **fields: int) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Session:
    def __init__(self, program: str, text: str, *flags: str) -> None:
        """Starts the server and sends it the text, without waiting for the verdict."""
        self._lines = text.split("\n")
        self._version = 0
        self._judged_version = -1
        self.errors = 0
        self.has_unknown_dialect = False
        item = {"uri": URI, "languageId": "mlir", "version": self._version, "text": text}
        opening = frame("textDocument/didOpen", {"textDocument": item})

        self.started = time.perf_counter()
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([program, *flags], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        sync = self.request("initialize", {"capabilities": {}})[1]["capabilities"]["textDocumentSync"]
        self._incremental = sync["change"] == INCREMENTAL_SYNC
        self._send(frame("initialized", {}))
        self._send(opening)

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()

    @property
    def is_judged(self) -> bool:
        return self._judged_version == self._version

    def await_verdict(self) -> None:
        if not self.is_judged:
            self._read_until(lambda _: self.is_judged)

    def request(self, method: str, params: Json) -> tuple[float, Any]:
        message = frame(method, {"textDocument": {"uri": URI}, **params}, id=1)
        start = time.perf_counter()
        self._send(message)
        response = self._read_until(lambda each: "method" not in each)
        if "error" in response:
            raise RuntimeError(f"{method}: {response['error']['message']}")
        return since(start), response["result"]

    def edit(self, line: int, column: int, old: str, new: str) -> float:
        """Replaces text within a line that is ASCII up to there, and waits for the verdict."""
        before = self._lines[line]
        assert before.startswith(old, column)
        self._lines[line : line + 1] = (before[:column] + new + before[column + len(old) :]).split("\n")
        self._version += 1
        ranged = {"range": span(line, column, len(old)), "text": new}
        change = ranged if self._incremental else {"text": "\n".join(self._lines)}
        identifier = {"uri": URI, "version": self._version}
        message = frame("textDocument/didChange", {"textDocument": identifier, "contentChanges": [change]})
        start = time.perf_counter()
        self._send(message)
        self.await_verdict()
        return since(start)

    def memory_mib(self) -> float:
        """The proportional set size of the server and its descendants."""
        parents = {}
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
        family, kib = [self._process.pid], 0
        for pid in family:
            family += [child for child, parent in parents.items() if parent == pid]
            with contextlib.suppress(OSError, IndexError):
                kib += int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("\nPss:")[1].split()[0])
        return kib / 1024

    def _send(self, message: bytes) -> None:
        self._input.write(message)
        self._input.flush()

    def _read_until(self, done: Callable[[Json], bool]) -> Json:
        while header := self._output.readline():
            self._output.readline()
            message: Json = json.loads(self._output.read(int(header.split(b":")[1])))
            if message.get("method") == "textDocument/publishDiagnostics":
                self._judged_version = message["params"]["version"]
                found = message["params"]["diagnostics"]
                self.errors = sum(each["severity"] == 1 for each in found)
                self.has_unknown_dialect = any(each.get("code") == "unknown-dialect" for each in found)
            if done(message):
                return message
        raise RuntimeError("the server ended")
