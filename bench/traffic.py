"""Replays what VS Code sent while a few ops were typed, at its own pace, in the middle of any text.

record.py made the trace. An answer's time counts from when its message was due, so a server that falls behind pays.
"""

import json
import re
import threading
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from measure import require
from session import URI, Json, Session, frame, read_body, shift_lines
from shapes import middle_op

TRACE = Path(__file__).with_name("typing.jsonl")
CHANGE = "textDocument/didChange"
# The user waits for these. The others are about the whole document, and their answers may wait for a pause.
AT_CURSOR = {"completion", "signatureHelp", "hover", "codeAction", "inlayHint"}
RESULT_ID = re.compile(rb'"resultId":"(\w+)"')
LAST_ID = 1_000_000


class Times(NamedTuple):
    """In milliseconds: from each key to diagnostics that include it, and from each request to its answer."""

    keys: list[float]
    requests: list[float]


class Replay:
    def __init__(self, session: Session, line: int) -> None:
        self._session, self._line = session, line
        self._keys: list[tuple[float, int]] = []
        self._requests: dict[int, float] = {}
        # They are decoded only afterwards, which would hold up the clock.
        self._received: list[tuple[float, bytes]] = []
        self._result_id = ""

    def run(self, entries: list[tuple[int, str, int | None, Json]]) -> Times:
        if "semanticTokensProvider" in self._session.capabilities:
            self._result_id = self._session.request("textDocument/semanticTokens/full", {})[1]["resultId"]
        listener = threading.Thread(target=self._listen)
        listener.start()
        start = time.perf_counter()
        for at, method, identifier, params in entries:
            due = start + at / 1000
            time.sleep(max(due - time.perf_counter(), 0))
            self._send(due, method, identifier, shift_lines(params, self._line))
        self._session.send(frame("shutdown", {}, id=LAST_ID))
        listener.join()
        return self._times()

    def _send(self, due: float, method: str, identifier: int | None, params: Json) -> None:
        if method == CHANGE:
            self._session.send(self._session.change(params["contentChanges"]))
            self._keys.append((due, self._session.version))
            return
        if method.startswith("textDocument/"):
            feature = method.split("/")[1]
            if feature + "Provider" not in self._session.capabilities:
                return
            if identifier and feature in AT_CURSOR:
                self._requests[identifier] = due
        if method.startswith(("textDocument/", "mlird/")):
            params["textDocument"] = {"uri": self._session.uri}
        if "previousResultId" in params:
            params["previousResultId"] = self._result_id
        self._session.send(frame(method, params, **({"id": identifier} if identifier else {})))

    def _listen(self) -> None:
        while (body := read_body(self._session.output)) and b'"id":%d' % LAST_ID not in body[:30]:
            self._received.append((time.perf_counter(), body))
            if found := RESULT_ID.search(body[-50:]):
                self._result_id = found[1].decode()

    def _times(self) -> Times:
        messages = [(at, json.loads(body)) for at, body in self._received]
        verdicts = [(at, each["params"]) for at, each in messages if "diagnostics" in each.get("params", ())]
        answers = {each["id"]: at for at, each in messages if "method" not in each}
        last = verdicts[-1][1]
        require(last["version"] == self._session.version, "the last key gets no diagnostics")
        require(all(each["severity"] != 1 for each in last["diagnostics"]), "what was typed has an error")
        judged = [next(at for at, each in verdicts if each["version"] >= version) - due for due, version in self._keys]
        answered = [answers[identifier] - due for identifier, due in self._requests.items()]
        return Times([each * 1000 for each in judged], [each * 1000 for each in answered])


def replay(program: str, text: str, uri: str) -> Times:
    client, *entries = map(json.loads, TRACE.read_text().replace(URI, uri).splitlines())
    line = middle_op(text)[0]
    with closing(Session(program, text, uri=uri, client=client)) as session:
        session.await_verdict()
        session.edit(line, 0, "", "\n")
        return Replay(session, line).run(entries)
