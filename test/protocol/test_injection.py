"""Nothing in a project's files becomes a link, an image, HTML or a snippet's variable."""

import json
import re

from client import eventually
from lane import SUM, TABLEGEN
from project import ProjectTest

ATTACK = "``` [a](command:evil) <img src=evil> ![b](https://example.invalid/evil) <command:evil> ` [c](command:evil)"
FENCED = re.compile(r"^(`{3,})\w*\n.*?^\1$", re.M | re.S)
# What a renderer takes as it is, from left to right: an escape, a link's target, a bare address, a code span.
LITERAL = re.compile(r"\\.|\]\(https://[^)\s]*\)|(?:https?://|www\.)[^\s<]*|(`+)(?!`).*?(?<!`)\1(?!`)")
ACTIVE = re.compile(r"<\w|!\[|\][(:]")


def markdown_in(result):
    if isinstance(result, dict) and result.get("kind") == "markdown":
        yield result["value"]
    elif isinstance(result, (dict, list)):
        for part in result.values() if isinstance(result, dict) else result:
            yield from markdown_in(part)


class Injection(ProjectTest):
    def assert_harmless(self, *results):
        shown = [text for text in markdown_in(list(results)) if "evil" in text]
        self.assertTrue(shown)
        for text in shown:
            prose = FENCED.sub("", text)
            # A table is cut into cells before its code spans are read.
            for cell in re.split(r"(?<!\\)\|", prose) if "\n|-" in prose else [prose]:
                self.assertNotRegex(LITERAL.sub(" ", cell), ACTIVE)

    def open_documented(self, old, new):
        self.project.write("Lane.td", TABLEGEN.read_text().replace(old, new))
        snippets = {"textDocument": {"completion": {"completionItem": {"snippetSupport": True}}}}
        document = self.open(SUM + "lane.sh", snippets, trusted=False, tablegen=["Lane.td"])
        eventually(lambda: "Operands" in document.hover("shuffle"))
        return document, document.ask("completion", position=document.position(len(document.text)))["items"][0]

    def test_names_and_strings(self):
        string = json.dumps(ATTACK)
        document = self.open(f'#a = {string}\nfunc.func @{string}(%v: !x.t<{string}>) {{\n  "x.op"(%v) {{a = #a}}\n}}')
        hovers = [
            document.ask_at("hover", needle, after) for needle, after in [("@", ""), ("%v", "x.op"), ("#a", "x.op")]
        ]
        self.assert_harmless(*hovers)

    def test_summaries_and_constraints(self):
        for old in ("Reads a value from a partner lane", "an integer, a float or a 1-D vector of them"):
            with self.subTest(old):
                document, item = self.open_documented(old, ATTACK)
                self.assert_harmless(
                    item, document.ask_at("hover", "shuffle"), document.ask_at("signatureHelp", " xor")
                )

    def test_descriptions(self):
        for attack in (
            ATTACK + "\n\n[r]: command:evil\n\n~~~\n```\n~~~\n```\n<b>",
            "[x](https://example.invalid/`)[y](command:evil) <command:evil>`",
            "\n\n|a|b|\n|-|-|\n|`x|[y](command:evil) <command:evil>`|\n\n",
        ):
            with self.subTest(attack):
                document, item = self.open_documented("Each lane gets", attack)
                self.assert_harmless(item, document.ask_at("hover", "shuffle"))

    def test_snippets(self):
        _, item = self.open_documented("`xor`", "`$CLIPBOARD`")
        self.assertNotRegex(item["textEdit"]["newText"], r"(?<!\\)\$CLIPBOARD")
