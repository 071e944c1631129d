"""A project's `.td` files describe its dialect, with nothing compiled."""

from client import eventually
from lane import BAD_MASK, SUM, TABLEGEN, TOOL
from project import ProjectTest

SUMMARY = "Reads a value from a partner lane"
BASE, FIRST_OP, REST = TABLEGEN.read_text().partition("def Lane_ConstantOp")
OPS = 'include "Lane/Base.td"\n' + FIRST_OP + REST


def await_hover(document, needle, wanted):
    eventually(lambda: wanted in document.hover(needle))


class Features(ProjectTest):
    def open_documented(self, text, **settings):
        snippets = {"textDocument": {"completion": {"completionItem": {"snippetSupport": True}}}}
        document = self.open(text, snippets, tablegen=[TABLEGEN], **settings)
        await_hover(document, "shuffle", SUMMARY)
        return document

    def test_alone_they_need_no_trust_and_judge_nothing_that_is_cpp(self):
        document = self.open_documented(BAD_MASK, trusted=False)
        document.send()
        document.await_codes()
        folded = document.preview("fold")
        self.assertEqual(folded["before"], folded["after"])
        self.assertIn("optTool", str(folded["notes"]))

    def test_completion_with_a_snippet(self):
        document = self.open_documented(SUM.replace("  %half =", "  %new = lane.sh\n  %half ="))
        item = document.ask("completion", position=document.range_of("%new = lane.sh")["end"])["items"][0]
        self.assertEqual(item["textEdit"]["newText"], "lane.shuffle ${1:%value} xor ${2:mask} : ${3:type}")

    def test_signature_help(self):
        result = self.open_documented(SUM).ask_at("signatureHelp", " : f32", "xor 1")
        self.assertEqual(result["signatures"][0]["parameters"][result["activeParameter"]]["label"], "mask")

    def test_the_definition_is_the_record(self):
        (place,) = self.open_documented(SUM).ask_at("definition", "shuffle")
        self.assertEqual(place["uri"], TABLEGEN.as_uri())
        self.assertIn("def Lane_ShuffleOp", TABLEGEN.read_text().splitlines()[place["range"]["start"]["line"]])

    def test_they_respell_an_op_that_the_tool_rejects(self):
        document = self.open_documented(SUM, optTool=TOOL)
        document.replace("lane.constant", "lane.constnt")
        self.assertIn("Did you mean 'lane.constant'?", eventually(document.errors)[0]["message"])


class Files(ProjectTest):
    def setUp(self):
        super().setUp()
        self.project.write("base/Lane/Base.td", BASE)
        self.ops = self.project.write("include/Lane/Ops.td", OPS)

    def test_a_missing_include_is_named(self):
        found = self.open(SUM, tablegen=[self.ops]).await_codes("settings", "unknown-dialect")
        self.assertIn("Ops.td:1: could not find include file 'Lane/Base.td'", str(found))

    def test_include_folders_come_from_the_build(self):
        database = f'--- !FileInfo:\n  filepath: "{self.ops}"\n  includes: "/none;{self.project.folder}/base"\n'
        self.project.write("build/tablegen_compile_commands.yml", database)
        await_hover(self.open(SUM, tablegen=[self.ops]), "shuffle", SUMMARY)

    def test_a_folder_is_its_own_include_folder(self):
        self.project.write("include/Lane/Base.td", BASE)
        await_hover(self.open(SUM, tablegen=["include"]), "shuffle", SUMMARY)

    def test_changes_are_followed(self):
        document = self.open(
            SUM.replace("lane.constant", "lane.new"), tablegen=["include"], tablegenIncludeDirs=["base"]
        )
        await_hover(document, "shuffle", SUMMARY)
        self.project.write(self.ops, OPS.replace(SUMMARY, "Changed"))
        await_hover(document, "shuffle", "Changed")
        self.project.write("base/Lane/Base.td", BASE.replace("an integer, a float", "a number"))
        await_hover(document, "shuffle", "a number or a 1-D vector")
        new = 'include "Lane/Base.td"\ndef New : Lane_Op<"new"> { let summary = "Added"; }'
        self.project.write("include/Lane/New.td", new)
        await_hover(document, "new", "Added")
