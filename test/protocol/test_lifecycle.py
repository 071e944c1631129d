"""Bad messages get the errors that LSP prescribes, and the server goes on."""

import json

from client import (
    AN_HOUR_MS,
    INVALID_PARAMS,
    INVALID_REQUEST,
    METHOD_NOT_FOUND,
    PARSE_ERROR,
    REQUEST_CANCELLED,
    SERVER_NOT_INITIALIZED,
    ServerTest,
    frame,
)
from document import Document
from programs import HANGS_CANONICALIZER, SQUARE


class Lifecycle(ServerTest):
    def test_nothing_is_served_before_initialize(self):
        client = self.launch()
        early = Document(client, SQUARE)
        self.assertEqual(client.error("shutdown")["code"], SERVER_NOT_INITIALIZED)
        client.initialize()
        self.assertEqual(client.error("textDocument/foldingRange", early.params())["code"], INVALID_PARAMS)

    def test_initialize_comes_once(self):
        self.assertEqual(self.connect().error("initialize", {"capabilities": {}})["code"], INVALID_REQUEST)

    def test_exit_after_shutdown(self):
        client = self.connect()
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(client.error("workspace/symbol", {"query": ""})["code"], INVALID_REQUEST)
        client.notify("exit")
        self.assertEqual(client.exit_status(), 0)

    def test_exit_without_shutdown(self):
        client = self.connect()
        client.notify("exit")
        self.assertEqual(client.exit_status(), 1)

    def test_pending_requests_are_answered_before_shutdown_is(self):
        client = self.connect()
        params = Document(client, HANGS_CANONICALIZER).params(transform="canonicalize", timeoutMs=AN_HOUR_MS)
        pending = [
            client.start("mlird/preview", params),
            client.start("workspace/executeCommand", {"command": "mlird.preview", "arguments": [params]}),
        ]
        client.request("shutdown")
        self.assertEqual(sorted(message["id"] for message in client.unclaimed if "error" in message), pending)

    def test_each_request_has_one_reply_whenever_it_is_cancelled(self):
        client = self.connect()
        params = Document(client, SQUARE).params(transform="fold")
        for number in range(30):
            request = {"id": f"r{number}", "method": "mlird/preview", "params": params}
            cancel = {"method": "$/cancelRequest", "params": {"id": request["id"]}}
            client.send(request, *[cancel] * (number % 3))
            client.send(*[cancel] * (number % 2))
            self.assertEqual(
                client.response(request["id"]).get("error", {}).get("code", REQUEST_CANCELLED), REQUEST_CANCELLED
            )
            client.send(cancel)
        client.request("shutdown")
        self.assertEqual([message for message in client.unclaimed if "id" in message], [])


class BadMessages(ServerTest):
    """After each, the server's text must still be the editor's."""

    def setUp(self):
        self.client = self.connect()
        self.document = Document(self.client, SQUARE)

    def tearDown(self):
        self.document.replace("mulf", "muli")
        self.assertEqual(self.document.error_ranges(), [self.document.range_of("arith.muli")])

    def test_bodies_that_are_not_json(self):
        for body in (b"{", b'{"id": 1,}', b"\xff", b"[" * 100_000, b"[0.00000000001e-2147483639,]"):
            with self.subTest(body):
                self.client.send(body)
                self.assertEqual(self.client.response(None)["error"]["code"], PARSE_ERROR)

    def test_json_that_is_not_a_request(self):
        cases = [(b"[]", None), (b"7", None), ({"id": "a"}, "a"), ({"id": 90, "method": 1}, 90)]
        for message, request_id in cases + [({"id": {}, "method": "shutdown"}, None)]:
            with self.subTest(message):
                self.client.send(message)
                self.assertEqual(self.client.response(request_id)["error"]["code"], INVALID_REQUEST)

    def test_a_batch_is_refused_whole(self):
        self.client.send(json.dumps([{"jsonrpc": "2.0", "id": 90, "method": "shutdown"}]).encode())
        self.assertEqual(self.client.response(None)["error"]["code"], INVALID_REQUEST)

    def test_odd_headers_and_wrong_lengths_lose_no_later_message(self):
        request = frame({"id": "next", "method": "workspace/symbol", "params": {"query": "none"}})
        for before in (
            b"Content-Type: application/vscode-jsonrpc; charset=utf8\r\n",
            b"Content-Length: 0\r\n\r\n",
            b"Content-Length: many\r\n\r\n{}",
            b'Content-Length: 2\r\n\r\n{"id": 1}',
        ):
            with self.subTest(before):
                self.client.write(before + request)
                self.assertEqual(self.client.response("next")["result"], [])

    def test_an_edit_with_a_byte_that_is_not_utf8_is_not_lost(self):
        params = self.document.params(contentChanges=[self.document.splice(0, 0, "// caf?\n")])
        self.client.write(frame({"method": "textDocument/didChange", "params": params}).replace(b"?", b"\xe9"))

    def test_an_edit_with_a_null_version_is_not_lost(self):
        identifier = {"uri": self.document.uri, "version": None}
        changes = [self.document.splice(0, 0, "\n")]
        self.client.notify("textDocument/didChange", {"textDocument": identifier, "contentChanges": changes})

    def test_a_malformed_edit_closes_its_document(self):
        other = Document(self.client, SQUARE, "untitled:other")
        other.send({"range": {"start": 0}, "text": ""})
        self.assertIn("ignores untitled:other", self.client.take_call("window/showMessage")["params"]["message"])
        self.assertEqual(self.client.error("textDocument/foldingRange", other.params())["code"], INVALID_PARAMS)

    def test_unknown_methods(self):
        for method in ("no/such", "$/noSuch"):
            self.client.notify(method)
            self.assertEqual(self.client.error(method)["code"], METHOD_NOT_FOUND)
        self.assertEqual([message for message in self.client.unclaimed if "id" in message], [])

    def test_bad_parameters(self):
        params = self.document.params
        for method, bad in [
            ("textDocument/hover", None),
            ("textDocument/hover", params()),
            ("textDocument/hover", params(position={"line": "one", "character": 0})),
            ("textDocument/foldingRange", {"textDocument": {"uri": "untitled:closed"}}),
            ("mlird/preview", params(transform="melt")),
            ("mlird/preview", params(transform="pipeline")),
            ("workspace/executeCommand", {"command": "no.such", "arguments": []}),
        ]:
            with self.subTest(method=method, params=bad):
                self.assertEqual(self.client.error(method, bad)["code"], INVALID_PARAMS)

    def test_bad_notifications_and_stray_responses_get_no_answer(self):
        for method in ("textDocument/didOpen", "textDocument/didChange", "textDocument/didClose", "$/cancelRequest"):
            self.client.notify(method, {})
        self.client.notify("$/cancelRequest", {"id": 999})
        self.client.send({"id": 999, "result": None})
        self.client.request("workspace/symbol", {"query": ""})
        self.assertEqual([message for message in self.client.unclaimed if "id" in message], [])

    def test_a_position_past_the_end(self):
        self.assertIsNone(self.document.ask("hover", position={"line": 999, "character": 999}))

    def test_an_edit_past_the_end_of_a_line_is_at_its_end(self):
        far = {"line": 0, "character": 2**31 - 1}
        self.document.send({"range": {"start": far, "end": far}, "text": " // note"})
        self.assertEqual(self.document.diagnostics(), [])
