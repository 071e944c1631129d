"""A client gets only what it has said that it understands."""

from client import SERVER, ServerTest
from document import Document
from programs import SQUARE
from project import SETTINGS, ProjectTest


class PlainClient(ServerTest):
    def test_plain_text(self):
        document = Document(self.connect({"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}), SQUARE)
        contents = document.ask_at("hover", "mulf")["contents"]
        self.assertEqual(contents["kind"], "plaintext")
        self.assertRegex(contents["value"], r"^arith\.mulf: ")
        self.assertNotRegex(contents["value"], r"`|\*\*")

    def test_a_fix_is_a_command(self):
        client = self.connect({"workspace": {"applyEdit": True}})
        document = Document(client, SQUARE.replace("mulf", "mullf"))
        place = document.range_of("arith.mullf")
        fix = document.ask("codeAction", range=place, context={"diagnostics": []})[0]
        client.request("workspace/executeCommand", {"command": fix["command"], "arguments": fix["arguments"]})
        edit = client.take_call("workspace/applyEdit")["params"]["edit"]
        self.assertEqual(edit, {"changes": {document.uri: [{"range": place, "newText": "arith.mulf"}]}})

    def test_notes_are_in_the_message_and_nothing_has_tags(self):
        text = "func.func private @f()\nfunc.func private @f()\n" + SQUARE.replace("return %product", "return %v")
        redefinition, unused = Document(self.connect(), text).diagnostics()
        self.assertIn("\nline 1: see existing symbol", redefinition["message"])
        self.assertEqual({"relatedInformation", "tags"} & {*redefinition, *unused}, set())

    def test_the_outermost_folds_are_kept(self):
        client = self.connect({"textDocument": {"foldingRange": {"rangeLimit": 1}}})
        folds = Document(client, "module {\n" + SQUARE + "}\n").ask("foldingRange")
        self.assertEqual([fold["startLine"] for fold in folds], [0])

    def test_the_flag_that_some_clients_add(self):
        client = self.launch(SERVER, "--stdio", "--clientProcessId=1")
        client.initialize()
        self.assertEqual(Document(client, SQUARE).errors(), [])


class Files(ProjectTest):
    def test_a_uri_may_name_localhost_and_a_closed_file_has_no_version(self):
        self.project.configure(chip="nonsense")
        client = self.connect()
        uri = (self.project.folder / "a.mlir").as_uri().replace("file://", "file://localhost")
        Document(client, SQUARE, uri).await_codes("settings")
        published = client.take(lambda message: message.get("params", {}).get("uri", "").endswith(SETTINGS))
        self.assertNotIn("version", published["params"])
