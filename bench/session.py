"""One server with one open document. Times are in milliseconds, and leave out the encoding of messages."""

import contextlib
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]

URI = "file:///bench/input.mlir"
INCREMENTAL_SYNC = 2


def position(line: int, column: int) -> Json:
    return {"line": line, "character": column}


def span(line: int, column: int, length: int = 0) -> Json:
    return {"start": position(line, column), "end": position(line, column + length)}


def since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def shift_lines(value: Any, lines: int) -> Any:
    """A copy in which each position is so many lines further down."""
    if isinstance(value, list):
        return [shift_lines(each, lines) for each in value]
    if isinstance(value, dict):
        return {key: each + lines if key == "line" else shift_lines(each, lines) for key, each in value.items()}
    return value


def encode(message: Json) -> bytes:
    body = json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def frame(method: str, params: Json, **fields: int) -> bytes:
    return encode({"jsonrpc": "2.0", "method": method, "params": params, **fields})


def read_body(stream: IO[bytes]) -> bytes:
    """Empty at the end of the stream."""
    header = stream.readline()
    stream.readline()
    return stream.read(int(header.split(b":")[1])) if header else b""


class Session:
    def __init__(self, program: str, text: str, *flags: str, uri: str = URI, client: Json | None = None) -> None:
        """Starts the server and sends it the text, without waiting for the verdict."""
        self.uri = uri
        self._lines = text.split("\n")
        self.version = 0
        self._judged_version = -1
        self.errors = 0
        self.has_unknown_dialect = False
        language = "tablegen" if uri.endswith(".td") else "mlir"
        item = {"uri": uri, "languageId": language, "version": self.version, "text": text}
        opening = frame("textDocument/didOpen", {"textDocument": item})

        self.started = time.perf_counter()
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([program, *flags], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert self._process.stdin and self._process.stdout
        self._input, self.output = self._process.stdin, self._process.stdout
        self.capabilities: Json = self.request("initialize", {"capabilities": client or {}})[1]["capabilities"]
        self.send(frame("initialized", {}))
        self.send(opening)

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()

    @property
    def is_judged(self) -> bool:
        return self._judged_version == self.version

    def await_verdict(self) -> None:
        if not self.is_judged:
            self._read_until(lambda _: self.is_judged)

    def await_errors(self, wanted: bool) -> None:
        """For a server that may publish again, when a slower judge has answered."""
        if bool(self.errors) != wanted:
            self._read_until(lambda _: bool(self.errors) == wanted)

    def request(self, method: str, params: Json) -> tuple[float, Any]:
        message = frame(method, {"textDocument": {"uri": self.uri}, **params}, id=1)
        start = time.perf_counter()
        self.send(message)
        response = self._read_until(lambda each: "method" not in each)
        if "error" in response:
            raise RuntimeError(f"{method}: {response['error']['message']}")
        return since(start), response["result"]

    def edit(self, line: int, column: int, old: str, new: str) -> float:
        """Replaces text within a line that is ASCII up to there, and waits for the verdict."""
        assert self._lines[line].startswith(old, column)
        return self.time_change({"range": span(line, column, len(old)), "text": new})

    def time_change(self, change: Json) -> float:
        message = self.change([change])
        start = time.perf_counter()
        self.send(message)
        self.await_verdict()
        return since(start)

    def change(self, changes: list[Json]) -> bytes:
        """Makes the changes in our copy of the text. Returns the message that tells the server."""
        for change in changes:
            start, end = change["range"]["start"], change["range"]["end"]
            head, tail = self._lines[start["line"]][: start["character"]], self._lines[end["line"]][end["character"] :]
            self._lines[start["line"] : end["line"] + 1] = (head + change["text"] + tail).split("\n")
        self.version += 1
        if self.capabilities["textDocumentSync"]["change"] != INCREMENTAL_SYNC:
            changes = [{"text": "\n".join(self._lines)}]
        identifier = {"uri": self.uri, "version": self.version}
        return frame("textDocument/didChange", {"textDocument": identifier, "contentChanges": changes})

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

    def send(self, message: bytes) -> None:
        self._input.write(message)
        self._input.flush()

    def _read_until(self, done: Callable[[Json], bool]) -> Json:
        while body := read_body(self.output):
            message: Json = json.loads(body)
            if message.get("method") == "textDocument/publishDiagnostics":
                self._judged_version = message["params"]["version"]
                found = message["params"]["diagnostics"]
                self.errors = sum(each["severity"] == 1 for each in found)
                self.has_unknown_dialect = any(each.get("code") == "unknown-dialect" for each in found)
            if done(message):
                return message
        raise RuntimeError("the server ended")
