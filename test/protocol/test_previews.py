"""Previews, as a request and as a command that shows a file."""

import os
import signal
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from client import AN_HOUR_MS, REQUEST_CANCELLED, REQUEST_FAILED, SERVER, ServerTest, eventually
from document import Document
from programs import CRASHES_INLINER, HANGS_CANONICALIZER, SQUARE


class Requests(ServerTest):
    def test_before_and_after(self):
        document = Document(self.connect(), SQUARE)
        result = document.preview("inline", range=document.range_of("call"))
        self.assertIn("%y = call @square(%x)", result["before"])
        self.assertIn("arith.mulf %x, %x", result["after"])
        self.assertNotIn("call", result["after"])

    def test_a_note_says_that_nothing_changes(self):
        result = Document(self.connect(), SQUARE).preview("fold")
        self.assertEqual(result["before"], result["after"])
        self.assertIn("Nothing changes", result["notes"][0])

    def test_steps(self):
        result = Document(self.connect(), SQUARE).preview("pipeline", pipeline="cse,inline", steps=True)
        steps = result["steps"]
        self.assertEqual([(step["pass"], step["changed"]) for step in steps], [("cse", False), ("inline", True)])
        self.assertEqual(steps[-1]["after"], result["after"])

    def test_a_hanging_preview_blocks_nothing_and_can_be_cancelled(self):
        client = self.connect()
        document = Document(client, HANGS_CANONICALIZER + SQUARE)
        hanging = client.start("mlird/preview", document.params(transform="canonicalize", timeoutMs=AN_HOUR_MS))
        document.replace("mulf", "muli")
        self.assertEqual(len(document.errors()), 1)
        self.assertIn("@spin", document.preview("fold", range=document.range_of("@spin"))["before"])
        client.notify("$/cancelRequest", {"id": hanging})
        self.assertEqual(client.response(hanging)["error"]["code"], REQUEST_CANCELLED)

    def test_a_hanging_preview_times_out(self):
        client = self.connect()
        document = Document(client, HANGS_CANONICALIZER)
        error = client.error("mlird/preview", document.params(transform="canonicalize", timeoutMs=300))
        self.assertEqual(error["code"], REQUEST_FAILED)
        self.assertIn("did not finish in 300 ms", error["message"])

    def test_a_crashing_pass_is_named(self):
        client = self.connect()
        document = Document(client, CRASHES_INLINER)
        error = client.error("mlird/preview", document.params(transform="pipeline", pipeline="cse,inline"))
        self.assertEqual((error["code"], error["data"]["failedPass"]), (REQUEST_FAILED, "inline"))
        self.assertIn("'inline' crashes", error["message"])
        self.assertIn("@main", document.preview("fold")["after"])


class Command(ServerTest):
    def execute(self, document):
        """Runs the action that inlines the call, and returns the URI of the diff."""
        actions = document.ask("codeAction", range=document.range_of("call"), context={"diagnostics": []})
        (action,) = [each for each in actions if each["title"] == "Preview: inline this call"]
        self.assertIn(action["command"], document.client.capabilities["executeCommandProvider"]["commands"])
        params = {"command": action["command"], "arguments": action["arguments"]}
        return document.client.request("workspace/executeCommand", params)["uri"]

    def test_the_shown_file_follows_edits_and_goes_with_the_server(self):
        client = self.connect({"window": {"showDocument": {"support": True}}})
        document = Document(client, SQUARE)
        uri = self.execute(document)
        show = client.take_call("window/showDocument")
        client.send({"id": show["id"], "result": {"success": True}})
        self.assertEqual(show["params"]["uri"], uri)
        path = Path(url2pathname(urlparse(uri).path))
        self.assertRegex(path.read_text(), r"(?m)^\+.*arith.mulf %x, %x")

        document.send(document.splice(0, 0, "// The call moves down.\n"), document.substitute("mulf", "divf"))
        self.assertEqual(document.errors(), [])
        eventually(lambda: "divf" in path.read_text())
        self.assertRegex(path.read_text(), r"(?m)^\+.*arith.divf %x, %x")

        client.close()
        self.assertFalse(path.parent.exists())

    def test_the_file_goes_when_the_servers_group_is_terminated(self):
        client = self.launch("setsid", SERVER)
        client.initialize()
        path = Path(url2pathname(urlparse(self.execute(Document(client, SQUARE))).path))
        self.assertTrue(path.exists())
        os.killpg(client.process.pid, signal.SIGTERM)
        eventually(lambda: not path.parent.exists())

    def test_a_client_that_cannot_show_documents_is_told_the_path(self):
        client = self.connect()
        uri = self.execute(Document(client, SQUARE))
        self.assertIn(url2pathname(urlparse(uri).path), client.take_call("window/showMessage")["params"]["message"])
