#!/usr/bin/env python3
"""Long runs that mlird must survive. Each prints its figures, and fails if a promise is broken.

  kill  Kills the server's processes at random during edits, previews, proofs and searches. Every request must get one reply,
        and after each 100 steps the diagnostics must become those of a fresh server. When the same work is
        killed several times in a row, mlird says so and waits for an edit; that is counted, and it gets one.
  soak  Edits many open files, and prints what the server holds. In the end, too, it is compared with a fresh one.

Both then kill the server itself, which must leave no process and no temporary file.
"""

import argparse
import contextlib
import json
import os
import queue
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from measure import require
from session import Json, frame, position, read_body

ROOT = Path(__file__).resolve().parents[1]
PATIENCE_SECONDS = 60
STEPS_PER_COMPARISON = 100
SOAK_ROWS = 10
GAVE_UP = re.compile(r"crashes, or runs out of memory|crashes \(Killed\)")
PIECES = ("", "\n", " ", "%", "{", "}", '"', ":", "f32", "i64", "arith.addi", "// ", "\n// -----\n")


@dataclass
class File:
    uri: str
    text: str
    version: int = 0
    undo: list[tuple[int, int, str]] = field(default_factory=list)

    def position(self, offset: int) -> Json:
        """The texts are ASCII."""
        return position(self.text.count("\n", 0, offset), offset - self.text.rfind("\n", 0, offset) - 1)

    def params(self, **more: object) -> Json:
        return {"textDocument": {"uri": self.uri}, **more}

    def edit(self, chance: random.Random) -> Json:
        """Makes or undoes a mistake or a new constant, so that the text stays near a valid one."""
        if chance.randrange(3) < len(self.undo):
            begin, end, new = self.undo.pop()
        else:
            begin = chance.randrange(len(self.text))
            end, new = min(begin + chance.randrange(4), len(self.text)), chance.choice(PIECES)
            if chance.random() < 0.5 and (number := re.compile(r"(?<=constant )\d+").search(self.text, begin)):
                begin, end, new = *number.span(), str(chance.randrange(10**9))
            self.undo.append((begin, begin + len(new), self.text[begin:end]))
        return self.splice(begin, end, new)

    def splice(self, begin: int, end: int, new: str) -> Json:
        change = {"range": {"start": self.position(begin), "end": self.position(end)}, "text": new}
        self.text = self.text[:begin] + new + self.text[end:]
        self.version += 1
        return {"textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": [change]}


class Server:
    def __init__(self, program: str, files: list[File]) -> None:
        self._temporary = tempfile.TemporaryDirectory()
        environment, pipe = {**os.environ, "TMPDIR": self._temporary.name}, subprocess.PIPE
        # Its session holds all that it starts, orphans too.
        self.process = subprocess.Popen([program], stdin=pipe, stdout=pipe, env=environment, start_new_session=True)
        self._incoming: queue.Queue[Json | None] = queue.Queue()
        self._verdicts: dict[str, list[Json]] = {}
        self._last_id = 0
        self._last_result: Json | None = None
        self.unanswered: set[int] = set()
        self.replies: Counter[str] = Counter()
        threading.Thread(target=self._read, daemon=True).start()

        self.request("initialize", {"capabilities": {}, "initializationOptions": {"trusted": True}})
        for file in files:
            item = {"uri": file.uri, "languageId": "mlir", "version": file.version, "text": file.text}
            self.notify("textDocument/didOpen", {"textDocument": item})
        self.wait(lambda: all(self.verdicts(file) for file in files), "opening")
        for file in files:
            # A project's tool publishes again for each error that it finds.
            while (self.ask("mlird/judge", file.params()) or {}).get("reach", "pending") == "pending":
                time.sleep(0.01)
        self.replies.clear()

    def _read(self) -> None:
        assert self.process.stdout
        while body := read_body(self.process.stdout):
            self._incoming.put(json.loads(body))
        self._incoming.put(None)

    def notify(self, method: str, params: Json, **fields: int) -> None:
        assert self.process.stdin
        self.process.stdin.write(frame(method, params, **fields))
        self.process.stdin.flush()

    def request(self, method: str, params: Json) -> None:
        self._last_id += 1
        self.unanswered.add(self._last_id)
        self.notify(method, params, id=self._last_id)

    def ask(self, method: str, params: Json) -> Json | None:
        self.request(method, params)
        self.wait(lambda: not self.unanswered, method)
        return self._last_result

    def verdicts(self, file: File) -> list[list[Json]]:
        """Those of its current version."""
        return [each["diagnostics"] for each in self._verdicts.get(file.uri, []) if each["version"] == file.version]

    def wait(self, done: Callable[[], object], what: str) -> None:
        while not done():
            try:
                message = self._incoming.get(timeout=PATIENCE_SECONDS)
            except queue.Empty:
                raise RuntimeError(f"waited in vain for {what}") from None
            if message is None:
                raise RuntimeError("the server ended")
            if "method" not in message:
                require(message["id"] in self.unanswered, f"a second reply: {message}")
                self.unanswered.remove(message["id"])
                self._last_result = message.get("result")
                self.replies["errors" if "error" in message else "results"] += 1
            elif message["method"] == "textDocument/publishDiagnostics":
                params = message["params"]
                self._verdicts[params["uri"]] = self._verdicts.get(params["uri"], [])[-1:] + [params]

    def processes(self) -> list[int]:
        found = []
        for name in filter(str.isdigit, os.listdir("/proc")):
            with contextlib.suppress(OSError):
                if os.getsid(int(name)) == self.process.pid:
                    if Path("/proc", name, "stat").read_text().rpartition(")")[2].split()[0] != "Z":
                        found.append(int(name))
        return found

    def kill_one(self, chance: random.Random) -> bool:
        """Kills a worker, their parent, the index, the prover or a project's tool."""
        others = [pid for pid in self.processes() if pid != self.process.pid]
        with contextlib.suppress(IndexError, ProcessLookupError):
            os.kill(chance.choice(others), signal.SIGKILL)
            return True
        return False

    def holdings(self) -> tuple[float, float, int, int]:
        """The proportional set size in MiB of the front process and of all, their descriptors, and their number."""
        mib, descriptors = {}, 0
        for pid in self.processes():
            with contextlib.suppress(OSError, IndexError):
                mib[pid] = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("\nPss:")[1].split()[0]) / 1024
                descriptors += len(os.listdir(f"/proc/{pid}/fd"))
        return mib[self.process.pid], sum(mib.values()), descriptors, len(mib)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.processes() and time.monotonic() < deadline:
            time.sleep(0.01)
        with self._temporary as folder:
            require(not self.processes(), f"processes outlive the server: {self.processes()}")
            require(not os.listdir(folder), f"temporary files are left: {os.listdir(folder)}")


def make_files(count: int, folder: Path, example: Path | None) -> list[File]:
    """Copies of the examples. Given the example dialect's build, the first two use its plugin and its tool."""
    files = []
    # A repository has an index.
    (folder / ".git").mkdir()
    shutil.copytree(ROOT / "examples", folder / "examples")
    lane = (ROOT / "dialect/example/sum.mlir").read_text()
    if example:
        routes: list[Json] = [{"dialectPlugins": [f"{example}/LanePlugin.so"]}, {"optTool": f"{example}/lane-opt"}]
        for index, settings in enumerate(routes):
            (folder / str(index)).mkdir()
            (folder / str(index) / ".mlird.json").write_text(json.dumps(settings))
            files.append(File((folder / str(index) / "sum.mlir").as_uri(), lane))
    names = ("examples/folding.mlir", "examples/inlining.mlir", "test/protocol/wave_max.mlir", "examples/foreign.mlir")
    for index in range(count - len(files)):
        files.append(File((folder / f"{index}.mlir").as_uri(), (ROOT / names[index % len(names)]).read_text()))
    return files


def start_preview(server: Server, file: File, chance: random.Random) -> None:
    params = file.params(transform=chance.choice(("fold", "canonicalize", "inline")))
    if chance.random() < 0.25:
        server.request("workspace/executeCommand", {"command": "mlird.preview", "arguments": [params]})
    else:
        server.request(chance.choice(("mlird/preview", "mlird/prove")), params)


def ask_index(server: Server, file: File, chance: random.Random) -> None:
    place = file.params(position=file.position(max(file.text.find(" arith.", chance.randrange(len(file.text))), 0) + 2))
    server.request("textDocument/references", {**place, "context": {"includeDeclaration": True}})


def await_verdict(server: Server, file: File, right: list[Json], may_give_up: bool) -> bool:
    """Returns whether the server gave up first."""

    def is_right() -> bool:
        return server.verdicts(file)[-1:] == [right]

    try:
        server.wait(lambda: is_right() or (may_give_up and GAVE_UP.search(str(server.verdicts(file)))), "diagnostics")
    except RuntimeError as error:
        raise RuntimeError(f"{error}: {right}, not {server.verdicts(file)[-1:]}, of:\n{file.text}") from None
    return not is_right()


def compare_with_fresh(program: str, server: Server, files: list[File], may_give_up: bool = False) -> int:
    """Returns the number of files that needed another edit."""
    server.wait(lambda: not server.unanswered, "replies")
    with contextlib.closing(Server(program, files)) as fresh:
        verdicts = [fresh.verdicts(file)[-1] for file in files]
    given_up = 0
    for file, right in zip(files, verdicts):
        if await_verdict(server, file, right, may_give_up):
            given_up += 1
            server.notify("textDocument/didChange", file.splice(0, 1, file.text[0]))
            await_verdict(server, file, right, may_give_up=False)
    return given_up


def kill(program: str, server: Server, files: list[File], steps: int, chance: random.Random) -> None:
    kills = given_up = 0
    for step in range(1, steps + 1):
        file = chance.choice(files)
        server.notify("textDocument/didChange", file.edit(chance))
        start_preview(server, file, chance)
        server.request("textDocument/hover", file.params(position=file.position(chance.randrange(len(file.text)))))
        if step % 4 == 0:
            ask_index(server, file, chance)
        time.sleep(chance.random() * 0.01)
        if chance.random() < 0.5:
            kills += server.kill_one(chance)
        server.wait(lambda: len(server.unanswered) < 4, "replies")
        if step % STEPS_PER_COMPARISON == 0 or step == steps:
            given_up += compare_with_fresh(program, server, files, may_give_up=True)
    print(f"{steps} edits, previews or proofs, and hovers; {kills} processes killed; replies: {dict(server.replies)}")
    print(f"At a comparison, {given_up} files were waiting for an edit.")


def soak(program: str, server: Server, files: list[File], steps: int, chance: random.Random) -> None:
    print("| Edits | Front process, MiB | All processes, MiB | Descriptors | Processes |\n" + "| ---: " * 5 + "|")
    for step in range(1, steps + 1):
        file = chance.choice(files)
        server.notify("textDocument/didChange", file.edit(chance))
        if step % 10 == 0:
            place = file.params(position=file.position(chance.randrange(len(file.text))))
            server.request("textDocument/" + chance.choice(("hover", "completion", "semanticTokens/full")), place)
        if step % 100 == 0:
            server.request(chance.choice(("mlird/preview", "mlird/prove")), file.params(transform="canonicalize"))
            ask_index(server, file, chance)
        server.wait(lambda: server.verdicts(file) and not server.unanswered, "a verdict")
        if step % max(steps // SOAK_ROWS, 1) == 0:
            print("| {:,} | {:.1f} | {:.0f} | {} | {} |".format(step, *server.holdings()), flush=True)
    compare_with_fresh(program, server, files)


def main() -> int:
    runs = {"kill": (kill, 1000, 5), "soak": (soak, 100_000, 50)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird", help="the program to try")
    parser.add_argument("run", choices=runs)
    parser.add_argument("--steps", type=int, help="the number of edits (default: 1,000 for kill, 100,000 for soak)")
    parser.add_argument("--files", type=int, help="the number of open files (default: 5 for kill, 50 for soak)")
    parser.add_argument("--example", type=Path, help="the folder of lane-opt and LanePlugin.so, to try those too")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    run, steps, count = runs[options.run]
    with tempfile.TemporaryDirectory() as folder:
        files = make_files(options.files or count, Path(folder), options.example and options.example.resolve())
        try:
            with contextlib.closing(Server(options.mlird, files)) as server:
                run(options.mlird, server, files, options.steps or steps, random.Random(options.seed))
        except RuntimeError as error:
            print(f"failed: {error}", file=sys.stderr)
            return 1
    print("The diagnostics are those of a fresh server. No process and no temporary file is left.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
