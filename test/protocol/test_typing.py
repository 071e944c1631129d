"""While a kernel is typed, its finished lines answer as they do in the finished file.

The environment variable MLIRD_TYPED_FILE names another file to type.
"""

import os
import re
from pathlib import Path

from client import ServerTest
from document import Document
from editor import Editor

KERNEL = Path(os.environ.get("MLIRD_TYPED_FILE", Path(__file__).with_name("wave_max.mlir")))
NAME = re.compile(r'//.*|"[^"\n]*"|([%@]\w+|(?<![^ \n])[a-z]+\.[a-z_]+\b)')


def answers(document, offset):
    position = document.position(offset)
    hover = document.ask("hover", position=position)
    # The facts of a value or a loop are worked out from the whole function, so they wait for that.
    if hover:
        shown = hover["contents"]["value"]
        is_value = document.text[offset] == "%"
        hover["contents"]["value"] = shown.split("```\n")[0] if is_value else shown[max(shown.find("**`"), 0) :]
    return hover, document.ask("definition", position=position)


class Typing(ServerTest):
    def test_finished_lines_answer_after_every_key(self):
        text, client = KERNEL.read_text(), self.connect()
        whole = Document(client, text)
        self.assertEqual(whole.errors(), [])
        expected = {name.start(): answers(whole, name.start()) for name in NAME.finditer(text) if name[1]}
        self.assertTrue(all(hover and definition for hover, definition in expected.values()))
        whole.close()
        self.assertEqual(whole.diagnostics(), [])

        document = Document(client, "")
        editor = Editor(document)
        for step, _ in enumerate(editor.type(text)):
            line_start = text.rfind("\n", 0, editor.cursor) + 1
            finished = [offset for offset in expected if offset < line_start]
            # The names nearest to the damage, and each of the others in turn.
            for offset in finished[-2:] + finished[step % max(len(finished), 1) :][:1]:
                context = f"at {document.position(offset)} of:\n{document.text}"
                self.assertEqual(answers(document, offset), expected[offset], context)
            client.unclaimed.clear()

        self.assertEqual(document.text, text)
        document.send()
        self.assertEqual(document.errors(), [])
