"""Nothing waits for anything else: not for a slow action, a stuck worker, or a project that is loading."""

import os
import signal

from client import CONTENT_MODIFIED, REQUEST_CANCELLED, SERVER, ServerTest, eventually
from document import Document
from processes import assert_ended, children, watch
from programs import HANGS_CANONICALIZER, SQUARE

RESOLVES = {"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}}


class Waiting(ServerTest):
    def setUp(self):
        self.client = self.connect(RESOLVES)
        self.other = Document(self.client, SQUARE, "untitled:other")
        self.other.diagnostics()
        (self.nursery,) = children(self.client.process.pid)

    def assert_unanswered(self, request):
        """Other work is done, and still that request has no answer."""
        self.other.replace("mulf", "muli")
        self.other.await_codes("verify")
        self.assertTrue(self.client.request("textDocument/foldingRange", self.other.params()))
        self.assertEqual([each for each in self.client.unclaimed if each.get("id") == request], [])

    def start_hanging_action(self, title, run_line=""):
        document = Document(self.client, run_line + HANGS_CANONICALIZER, "untitled:hang")
        document.diagnostics()
        actions = self.client.request("textDocument/codeAction", document.params(range=document.range_of("func.func")))
        action = next(each for each in actions if each["title"].startswith(title))
        before = children(self.nursery)
        request = self.client.start("codeAction/resolve", action)
        self.assert_unanswered(request)
        return document, request, watch(self, eventually(lambda: set(children(self.nursery)) - set(before)))

    def test_a_hanging_action_is_cancelled(self):
        _, request, processes = self.start_hanging_action("Canonicalize")
        self.client.notify("$/cancelRequest", {"id": request})
        self.assertEqual(self.client.response(request)["error"]["code"], REQUEST_CANCELLED)
        assert_ended(processes)

    def test_an_edit_ends_the_writing_of_checks(self):
        run_line = "// RUN: mlir-opt %s --canonicalize | FileCheck %s\n"
        document, request, processes = self.start_hanging_action("Write CHECK", run_line)
        document.replace("func.func", " func.func")
        self.assertEqual(self.client.response(request)["error"]["code"], CONTENT_MODIFIED)
        assert_ended(processes)

    def test_a_stopped_worker_that_is_sent_a_huge_edit_stalls_nothing(self):
        before = children(self.nursery)
        # The text starts large, since an edit of most of it would go to a new worker and not the stopped one.
        document = Document(self.client, SQUARE + "//" + " " * (8 << 20), "untitled:stuck")
        document.diagnostics()
        (worker,) = set(children(self.nursery)) - set(before)
        os.kill(worker, signal.SIGSTOP)
        document.replace("arith.mulf", " " * (8 << 20) + "arith.muli")
        self.assertTrue(self.client.request("textDocument/foldingRange", document.params()))
        self.assert_unanswered("nothing")
        os.kill(worker, signal.SIGCONT)
        document.await_codes("verify")

    def test_a_request_is_answered_for_its_own_text_whatever_follows_it(self):
        hover = self.other.params(position=self.other.range_of("%x")["start"])
        change = {"textDocument": {"uri": self.other.uri, "version": 9}, "contentChanges": [{"text": "// Gone.\n"}]}
        self.client.send(
            {"id": "hover", "method": "textDocument/hover", "params": hover},
            {"method": "textDocument/didChange", "params": change},
            {"method": "textDocument/didClose", "params": self.other.params()},
            {"id": "end", "method": "shutdown"},
            {"method": "exit"},
        )
        self.assertIn("%x: f32", self.client.response("hover")["result"]["contents"]["value"])
        self.assertEqual(self.client.exit_status(), 0)


class MachineLimits(ServerTest):
    def open_many(self, ulimit):
        client = self.launch("sh", "-c", f'ulimit {ulimit}; exec "$0"', SERVER)
        client.initialize()
        return [Document(client, SQUARE, f"untitled:{number}") for number in range(30)]

    def test_the_soft_limit_on_descriptors_is_raised(self):
        self.assertEqual([each.diagnostics() for each in self.open_many("-S -n 20")], [[]] * 30)

    def test_the_hard_limit_is_named_until_there_is_room(self):
        *others, last = self.open_many("-n 20")
        self.assertIn("ulimit -n", last.await_codes("limit")[0]["message"])
        for document in others:
            document.close()
        last.replace("mulf", "muli")
        last.await_codes("verify")
