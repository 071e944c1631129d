"""What an editor sends about a large file: batches of changes, requests after each key, floods of errors."""

import contextlib
import os
import random
import signal

from client import CONTENT_MODIFIED, ServerTest, eventually
from document import Document
from processes import assert_ended, children


def functions(count, operands="%a, %a"):
    return "".join(
        f"func.func @f{n}(%a: i32) -> i32 {{\n  %b = arith.addi {operands} : i32\n  return %b : i32\n}}\n"
        for n in range(count)
    )


LARGE = functions(4000)


class WorstCase(ServerTest):
    def setUp(self):
        self.client = self.connect()

    def tokens(self, document):
        return document.ask("semanticTokens/full")

    def test_a_batch_of_changes_gives_the_same_text(self):
        chance = random.Random(1)
        for count, spread in [(40, 500), (100, len(LARGE) - 1000), (900, len(LARGE) - 5000)]:
            document = Document(self.client, LARGE, f"untitled:batch{count}")
            changes = []
            for _ in range(count):
                begin = chance.randrange(spread)
                changes.append(
                    document.splice(begin, begin + chance.randrange(4), chance.choice(["", " ", "\n", "%é"]))
                )
            document.send(*changes)
            fresh = Document(self.client, document.text, f"untitled:fresh{count}")
            self.assertEqual(self.tokens(document)["data"], self.tokens(fresh)["data"])

    def test_an_edit_of_most_of_the_text_loses_no_request_and_no_later_change(self):
        document = Document(self.client, LARGE)
        document.diagnostics()
        hover = self.client.start("textDocument/hover", document.params(position=document.range_of("%b")["start"]))
        document.send(document.substitute(LARGE, LARGE.replace("%b", "%sum")), document.substitute("%a, %a", "%a, %c"))
        self.assertIn("%b", self.client.response(hover)["result"]["contents"]["value"])
        self.assertEqual(document.error_ranges(), [document.range_of("%c")])
        document.replace(document.text, document.text.replace("%c", "%a").replace("%sum", "%total"))
        self.assertEqual(document.ask_at("definition", "%total :"), [document.location_of("%total")])
        document.replace("return %total", "return %sum")
        self.assertEqual(document.error_ranges(), [document.range_of("%sum")])

    def test_tokens_come_as_a_delta(self):
        document = Document(self.client, LARGE)
        before = self.tokens(document)
        self.assertEqual(
            before["data"], document.ask("semanticTokens/range", range=document.range(0, len(LARGE)))["data"]
        )
        document.replace("@f2000(%a: i32", "@f2000(%a: i32, %more: i32")
        (edit,) = document.ask("semanticTokens/full/delta", previousResultId=before["resultId"])["edits"]
        self.assertLess(len(edit["data"]), 20)
        before["data"][edit["start"] : edit["start"] + edit["deleteCount"]] = edit["data"]
        self.assertEqual(before["data"], document.ask("semanticTokens/full/delta", previousResultId="lost")["data"])

    def test_a_key_overtakes_the_requests_that_read_everything(self):
        document = Document(self.client, LARGE)
        change = {"range": document.range(0, 0), "text": " "}
        edit = {"textDocument": {"uri": document.uri, "version": 2}, "contentChanges": [change]}
        features = ["semanticTokens/full", "documentSymbol", "foldingRange", "codeLens"]
        # Behind an edit that waits for a large text's tree, the messages all arrive before any is handled.
        busy = Document(self.client, functions(40000), "untitled:busy")
        hold = {"textDocument": {"uri": busy.uri, "version": 2}, "contentChanges": [change]}
        self.client.send(
            {"method": "textDocument/didChange", "params": hold},
            *({"id": each, "method": "textDocument/" + each, "params": document.params()} for each in features),
            {"method": "textDocument/didChange", "params": edit},
        )
        for request in features:
            self.assertEqual(self.client.response(request)["error"]["code"], CONTENT_MODIFIED)

    def test_a_large_text_gets_whole_answers(self):
        document = Document(self.client, LARGE + 'func.func @"é"() {\n  call @f7() : () -> ()\n}\n')
        folds, symbols = document.ask("foldingRange"), document.ask("documentSymbol")
        self.assertEqual([each["startLine"] for each in folds], list(range(0, 4 * 4001, 4)))
        self.assertEqual([each["name"] for each in symbols], [f"f{n}" for n in range(4000)] + ["é"])
        self.assertEqual(
            [each["range"] for each in document.ask_at("documentHighlight", "@f7")],
            [document.range_of("@f7"), document.range_of("@f7", "call")],
        )

    def signal_a_sweep(self, document, number):
        """Asks for outlines until it catches a process that makes one. Gives that process, and the requests."""
        document.diagnostics()
        usual, requests = set(children(self.client.process.pid)), []

        def catch():
            requests.extend(self.client.start("textDocument/documentSymbol", document.params()) for _ in range(10))
            for pid in set(children(self.client.process.pid)) - usual:
                with contextlib.suppress(ProcessLookupError):
                    handle = os.pidfd_open(pid)
                    self.addCleanup(os.close, handle)
                    signal.pidfd_send_signal(handle, number)
                    return [handle]
            return None

        return eventually(catch), requests

    def test_a_sweep_holds_nothing_up_and_an_edit_ends_it(self):
        document = Document(self.client, LARGE)
        stopped, _ = self.signal_a_sweep(document, signal.SIGSTOP)
        self.assertIn("addi", document.hover("addi"))
        document.replace("%a, %a", "%a, %c")
        self.assertEqual(document.error_ranges(), [document.range_of("%c")])
        assert_ended(stopped)

    def test_a_sweep_that_is_killed_is_still_answered(self):
        _, requests = self.signal_a_sweep(Document(self.client, LARGE), signal.SIGKILL)
        for request in requests:
            self.assertEqual(len(self.client.response(request)["result"]), 4000)

    def test_answers_are_the_same_while_the_text_is_parsed(self):
        document = Document(self.client, functions(40000) + "func.func @last() {\n  call @f0() : () -> ()\n}\n")
        asked = [
            ("textDocument/" + feature, document.params(position=document.range_of(needle, after)["start"]))
            for feature, needle, after in [
                ("definition", "%a,", "@f20000"),
                ("hover", "addi", "@f20000"),
                ("definition", "@f0", "@last"),
                ("references", "%b", "@f20000"),
            ]
        ]
        document = Document(self.client, document.text, document.uri)
        early = [self.client.start(*each) for each in asked]
        document.send(document.splice(len(document.text), len(document.text), "\n"))
        for request, each in zip(early, asked):
            answer = self.client.response(request)["result"]
            self.assertTrue(answer)
            self.assertEqual(answer, self.client.request(*each))

    def test_a_flood_is_counted_and_follows_the_edit(self):
        document = Document(self.client, functions(2000, "%a %a"))
        found = document.diagnostics()
        self.assertEqual(len(found), 501)
        (rest,) = [each for each in found if each["code"] == "limit"]
        self.assertIn("1,500 more", rest["message"])
        document.replace("@f1990", "@g1990")
        lines = [each["range"]["start"]["line"] for each in document.diagnostics()]
        self.assertLessEqual({1, 4 * 1990 + 1}, set(lines))
