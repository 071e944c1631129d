"""A small LSP client that drives the server named by the environment variable MLIRD."""

import json
import os
import queue
import subprocess
import threading
import unittest

# Only a broken server makes a test wait this long.
PATIENCE_SECONDS = 60


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Client:
    def __init__(self):
        self.process = subprocess.Popen([os.environ["MLIRD"]], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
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

    def send(self, *messages):
        self.process.stdin.write(b"".join(map(frame, messages)))
        self.process.stdin.flush()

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
        while message := self._incoming.get(timeout=PATIENCE_SECONDS):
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
    def launch(self):
        client = Client()
        self.addCleanup(client.close)
        return client

    def connect(self, capabilities=None, **params):
        client = self.launch()
        client.initialize(capabilities, **params)
        return client
