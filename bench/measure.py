"""The measurements. Each checks the answers too, since a fast wrong one is worth nothing."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from session import Json, Session, position, since, span
from shapes import CALLEE, middle_op

# A series stops early after this long, so that a server that needs a second per key does not set the run's length.
SERIES_MS = 2000
REPEATS = 10
TYPED_OP = "%typed = arith.constant 1.5 : f32"
VISIBLE_LINES = 60


def require(condition: object, problem: str) -> None:
    if not condition:
        raise RuntimeError(problem)


def repeat(measure: Callable[[], list[float]], times: int = REPEATS) -> float:
    samples: list[float] = []
    for _ in range(times):
        samples += measure()
        if sum(samples) > SERIES_MS:
            break
    return median(samples)


def break_and_mend(session: Session, line: int, column: int, old: str, new: str) -> list[float]:
    errors = session.errors
    breaking = session.edit(line, column, old, new)
    require(session.errors > errors, f"the mistake on line {line + 1} was not reported")
    mending = session.edit(line, column, new, old)
    require(session.errors == errors, f"undoing the mistake on line {line + 1} did not clear it")
    return [breaking, mending]


def type_op(session: Session, line: int) -> float:
    session.edit(line, 0, "", "\n")
    samples: list[float] = []
    for column, key in enumerate(TYPED_OP):
        samples.append(session.edit(line, column, "", key))
        if sum(samples) > SERIES_MS:
            break
    return mean(samples)


def open_once(program: str, text: str, uri: str) -> float:
    with closing(Session(program, text, uri=uri)) as session:
        session.await_verdict()
        return since(session.started)


def opening(programs: list[str], text: str, uri: str) -> list[float]:
    """The programs take turns, so that a busy moment of the machine slows them alike."""
    rounds = [[open_once(program, text, uri) for program in programs] for _ in range(5)]
    return [median(times) for times in zip(*rounds)]


def accepts(program: str, text: str) -> bool:
    """Upstream stops at the first op of a dialect that it lacks, so it has no figures for such a text."""
    with closing(Session(program, text)) as session:
        session.await_verdict()
        return session.errors == 0


def editing(program: str, text: str, uri: str) -> dict[str, float]:
    line, column, name = middle_op(text)
    # A float op on integers fails in the verifier. Any other op gets a name that does not exist.
    broken = name[:-1] + "i" if name in ("arith.addf", "arith.mulf", "arith.subf") else name + "_x"
    with closing(Session(program, text, uri=uri)) as session:
        session.await_verdict()
        require(session.errors == 0, f"{program} finds errors in the text")
        if session.has_unknown_dialect:
            broken = "arith.addi_x"  # No mistake in an op of an unknown dialect can be seen.
        edit = repeat(lambda: break_and_mend(session, line, column, name, broken))
        typing = type_op(session, line)
        memory = session.memory_mib()
    return {"edit": edit, "typing": typing, "memory": memory}


def feature_requests(text: str) -> dict[str, Json]:
    line, column, name = middle_op(text)
    operand = {"position": position(line, column + len(name) + 2)}
    visible = {"range": {"start": position(line, 0), "end": position(line + VISIBLE_LINES, 0)}}
    return {
        "hover": operand,
        "completion": operand,
        "definition": operand,
        "semanticTokens/range": visible,
        "inlayHint": visible,
    }


def features(program: str, text: str) -> Iterator[tuple[str, float, float | None]]:
    """Each request's median when idle, and its worst time during the first analysis, if it got a turn then."""
    requests = feature_requests(text)
    early: dict[str, list[float]] = {name: [] for name in requests}
    with closing(Session(program, text)) as session:

        def ask(name: str) -> list[float]:
            elapsed, result = session.request("textDocument/" + name, requests[name])
            require(result or name == "inlayHint", f"{name} has no answer")
            return [elapsed]

        sent = time.perf_counter()
        ask("definition")
        first_answer = since(sent)
        while not session.is_judged:
            for name in requests:
                early[name] += [] if session.is_judged else ask(name)
        for name in requests:
            yield name, repeat(lambda: ask(name)), max(early[name], default=None)

        line = text.count("\n", 0, text.index(CALLEE))
        yield "signature edit", repeat(lambda: break_and_mend(session, line, CALLEE.index("f32"), "f32", "f64")), None
        yield "preview of a small function", preview(session), None
        yield "first answer after opening", first_answer, None
        yield "one edit of the whole text", rewrite(session, text), None


def rewrite(session: Session, text: str) -> float:
    """Renames a value everywhere in one change, which is how VS Code sends a large rename or Format."""
    whole = {"start": position(0, 0), "end": position(text.count("\n"), 0)}

    def to(new: str) -> float:
        elapsed = session.time_change({"range": whole, "text": new})
        require(session.errors == 0, "the renamed text has errors")
        return elapsed

    return repeat(lambda: [to(text.replace("%x", "%input")), to(text)])


def preview(session: Session) -> float:
    def once() -> list[float]:
        elapsed, result = session.request("mlird/preview", {"transform": "canonicalize", "range": span(0, 0)})
        require(result["before"] != result["after"], "the preview changes nothing")
        return [elapsed]

    return repeat(once)


def preview_alone(program: str, text: str) -> float:
    with closing(Session(program, text)) as session:
        session.await_verdict()
        return preview(session)


def run_small_function(program: str, text: str) -> float:
    """Until the value of each op is there."""
    with closing(Session(program, text, "--trust")) as session:
        session.await_verdict()

        def once() -> list[float]:
            elapsed, result = session.request("mlird/run", {"position": position(0, 0), "arguments": ["7"]})
            require(result["results"] == ["7"] and result["values"], "the run gives a wrong result")
            return [elapsed]

        return repeat(once)


def check_folder(program: str, opt: str, folder: Path) -> tuple[int, float, float]:
    """The number of files, the time of one `check`, and that of `mlir-opt` on each file in turn."""

    def run(*command: str | Path) -> tuple[float, int]:
        start = time.perf_counter()
        status = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
        return since(start), status

    files = sorted(folder.rglob("*.mlir"))
    require(files, f"there is no .mlir file in {folder}")
    ours, status = run(program, "check", *files)
    require(status in (0, 1), f"check ended with status {status}")
    theirs = sum(run(opt, "--split-input-file", "--allow-unregistered-dialect", file)[0] for file in files)
    return len(files), ours, theirs
