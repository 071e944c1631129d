"""Bad messages get the errors that LSP prescribes, and the server goes on."""

from client import INVALID_PARAMS, INVALID_REQUEST, METHOD_NOT_FOUND, PARSE_ERROR, SERVER_NOT_INITIALIZED, ServerTest
from document import Document
from programs import SQUARE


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


class BadMessages(ServerTest):
    def setUp(self):
        self.client = self.connect()
        self.document = Document(self.client, SQUARE)

    def tearDown(self):
        self.document.replace("mulf", "muli")
        self.assertEqual(self.document.error_ranges(), [self.document.range_of("arith.muli")])

    def test_bodies_that_are_not_json(self):
        for body in (b"{", b'{"id": 1,}', b'"\xff"'):
            with self.subTest(body):
                self.client.send(body)
                self.assertEqual(self.client.response(None)["error"]["code"], PARSE_ERROR)

    def test_json_that_is_not_a_request(self):
        cases = [(b"[]", None), (b"7", None), ({"id": "a"}, "a"), ({"id": 90, "method": 1}, 90)]
        for message, request_id in cases + [({"id": {}, "method": "shutdown"}, None)]:
            with self.subTest(message):
                self.client.send(message)
                self.assertEqual(self.client.response(request_id)["error"]["code"], INVALID_REQUEST)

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
