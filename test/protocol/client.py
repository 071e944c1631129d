"""A small LSP client that drives the server named by the environment variable MLIRD."""

import json
import os
import queue
import subprocess
import threading
import time
import unittest

SERVER = os.environ.get("MLIRD", "mlird")
# Only a broken server makes a test wait this long.
PATIENCE_SECONDS = 60

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
SERVER_NOT_INITIALIZED, REQUEST_CANCELLED, REQUEST_FAILED = -32002, -32800, -32803
CONTENT_MODIFIED = -32801
AN_HOUR_MS = 3_600_000


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def eventually(attempt):
    """The first true result, for a change that no message announces."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := attempt()):
        assert time.monotonic() < deadline, "it never happens"
        time.sleep(0.02)
    return result


class Client:
    def __init__(self, *command):
        self.process = subprocess.Popen(command or [SERVER], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unclaimed = []
        self._incoming = queue.Queue()
        self._last_id = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self._incoming.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))
        self._incoming.put(None)

    def _next(self):
        try:
            return self._incoming.get(timeout=PATIENCE_SECONDS)
        except queue.Empty:
            raise AssertionError(f"the server is silent; unclaimed: {self.unclaimed[-3:]}") from None

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, *messages):
        self.write(b"".join(map(frame, messages)))

    def notify(self, method, params=None):
        self.send({"method": method, "params": params})

    def start(self, method, params=None):
        self._last_id += 1
        self.send({"id": self._last_id, "method": method, "params": params})
        return self._last_id

    def take(self, wanted):
        """The first message that is wanted. The others stay in `unclaimed`."""
        for index, message in enumerate(self.unclaimed):
            if wanted(message):
                return self.unclaimed.pop(index)
        while message := self._next():
            if wanted(message):
                return message
            self.unclaimed.append(message)
        raise AssertionError("the server ended")

    def take_call(self, method):
        return self.take(lambda message: message.get("method") == method)

    def response(self, request_id):
        return self.take(lambda message: "method" not in message and message["id"] == request_id)

    def request(self, method, params=None):
        response = self.response(self.start(method, params))
        assert "result" in response, response
        return response["result"]

    def error(self, method, params=None):
        response = self.response(self.start(method, params))
        assert "error" in response, response
        return response["error"]

    def initialize(self, capabilities=None, **params):
        result = self.request("initialize", {"capabilities": capabilities or {}, **params})
        self.capabilities = result["capabilities"]
        self.notify("initialized", {})

    def exit_status(self):
        return self.process.wait(PATIENCE_SECONDS)

    def close(self):
        self.process.stdin.close()
        try:
            self.exit_status()
        finally:
            self.process.kill()
            self._reader.join(PATIENCE_SECONDS)
            self.process.stdout.close()


class ServerTest(unittest.TestCase):
    def launch(self, *command):
        client = Client(*command)
        self.addCleanup(client.close)
        return client

    def connect(self, capabilities=None, **params):
        client = self.launch()
        client.initialize(capabilities, **params)
        return client
