"""Documents stay in step with the editor, and their diagnostics are in the right place."""

from client import ServerTest
from document import Document
from programs import SQUARE

WIDE = 'func.func @"é😀"(%a: f32) -> f32 { %b = arith.addi %a, %a : f32 return %b : f32 }\n'


class Synchronization(ServerTest):
    def test_an_edit_breaks_and_another_mends(self):
        document = Document(self.connect(), SQUARE)
        self.assertEqual(document.client.capabilities["textDocumentSync"]["change"], 2)
        self.assertEqual(document.diagnostics(), [])
        document.replace("mulf", "muli")
        self.assertEqual(document.error_ranges(), [document.range_of("arith.muli")])
        document.replace("muli", "mulf")
        self.assertEqual(document.diagnostics(), [])

    def test_changes_of_one_message_apply_in_order(self):
        document = Document(self.connect(), SQUARE)
        document.send(document.splice(0, 0, "// one\n// two\n"), document.substitute("mulf", "muli"))
        self.assertEqual(document.error_ranges(), [document.range_of("arith.muli")])

    def test_a_change_without_a_range_replaces_the_text(self):
        document = Document(self.connect(), SQUARE)
        document.text = "\n" + SQUARE.replace("mulf", "muli")
        document.send({"text": document.text})
        self.assertEqual(document.error_ranges(), [document.range_of("arith.muli")])

    def test_crlf_lines(self):
        document = Document(self.connect(), SQUARE.replace("\n", "\r\n"))
        document.replace("  %product = arith.mulf", "\r\n  %product = arith.muli")
        self.assertEqual(document.error_ranges(), [document.range_of("arith.muli")])

    def test_each_verdict_of_a_burst_belongs_to_its_version(self):
        document = Document(self.connect(), SQUARE.replace("mulf", "muli"))
        for _ in range(50):
            document.send(document.splice(0, 0, "\n"))
        versions = [0]
        while versions[-1] != document.version:
            params = document.client.take_call("textDocument/publishDiagnostics")["params"]
            versions.append(params["version"])
            self.assertEqual([each["range"]["start"]["line"] for each in params["diagnostics"]], [params["version"]])
        self.assertEqual(versions, sorted(versions))

    def test_closing_clears_the_diagnostics(self):
        document = Document(self.connect(), SQUARE.replace("mulf", "muli"))
        self.assertEqual(len(document.errors()), 1)
        document.close()
        self.assertEqual(document.diagnostics(), [])

    def test_documents_of_any_scheme_are_independent(self):
        client = self.connect()
        uris = ["untitled:Untitled-1", "git:/project/a.mlir?%7B%22ref%22%3A%22HEAD%22%7D", "file:///project/a.mlir"]
        documents = [Document(client, "\n" * n + SQUARE.replace("mulf", "muli"), uri) for n, uri in enumerate(uris)]
        for document in documents:
            self.assertEqual(document.error_ranges(), [document.range_of("arith.muli")])
            self.assertEqual(document.ask_at("definition", "%y", "return %y"), [document.location_of("%y")])

    def test_notes_are_related_information(self):
        client = self.connect({"textDocument": {"publishDiagnostics": {"relatedInformation": True}}})
        document = Document(client, "func.func private @f()\nfunc.func private @f()\n", "untitled:1")
        related = {"location": document.location_of("@f"), "message": "see existing symbol definition here"}
        expected = {
            "range": document.range_of("@f", "\n"),
            "severity": 1,
            "code": "redefinition",
            "source": "mlird",
            "message": "redefinition of symbol named 'f'",
            "relatedInformation": [related],
        }
        self.assertEqual(document.diagnostics(), [expected])

    def test_an_unused_pure_result_is_dimmed(self):
        client = self.connect({"textDocument": {"publishDiagnostics": {"tagSupport": {"valueSet": [1]}}}})
        document = Document(client, SQUARE.replace("return %product", "return %v"))
        self.assertEqual([(each["severity"], each["tags"]) for each in document.diagnostics()], [(4, [1])])

    def test_the_first_analysis_of_a_large_text_reports_progress(self):
        client = self.connect({"window": {"workDoneProgress": True}})
        Document(client, "// padding\n" * 30_000 + SQUARE)
        create = client.take_call("window/workDoneProgress/create")
        client.send({"id": create["id"], "result": None})
        for kind in ("begin", "end"):
            progress = client.take_call("$/progress")["params"]
            self.assertEqual((progress["token"], progress["value"]["kind"]), (create["params"]["token"], kind))


class Encodings(ServerTest):
    def check(self, offered, agreed, column):
        client = self.connect({"general": {"positionEncodings": offered}})
        self.assertEqual(client.capabilities["positionEncoding"], agreed)
        document = Document(client, WIDE)
        self.assertEqual([each["start"] for each in document.error_ranges()], [{"line": 0, "character": column}])
        document.replace("addi", "addf")
        self.assertEqual(document.errors(), [])
        self.assertEqual(document.ask_at("definition", "%b", "return"), [document.location_of("%b")])

    def test_utf16_is_the_default(self):
        self.check([], "utf-16", WIDE.index("arith") + 1)

    def test_utf8_is_taken_when_offered(self):
        self.check(["utf-16", "utf-8"], "utf-8", WIDE.index("arith") + 4)

    def test_half_a_surrogate_pair_takes_one_column(self):
        client = self.connect()
        document = Document(client, WIDE.replace("😀", "\ud83d"))
        self.assertEqual([each["start"]["character"] for each in document.error_ranges()], [WIDE.index("arith")])
