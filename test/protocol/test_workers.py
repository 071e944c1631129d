"""Workers are replaced when they die, and none outlives the server."""

import contextlib
import os
import select
import signal
from pathlib import Path

from client import PATIENCE_SECONDS, ServerTest
from document import Document
from programs import CRASHES_VERIFIER, HANGS_CANONICALIZER, SQUARE


def children(pid):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if int(parent) == pid and state != "Z":
                found.append(int(stat.parent.name))
    return found


class Workers(ServerTest):
    def setUp(self):
        self.client = self.connect()
        self.document = Document(self.client, SQUARE)
        self.assertEqual(self.document.diagnostics(), [])
        (self.nursery,) = children(self.client.process.pid)

    def watch(self, pids):
        """Descriptors of the processes, which unlike their ids cannot come to mean others."""
        handles = []
        for pid in pids:
            with contextlib.suppress(ProcessLookupError):
                handles.append(os.pidfd_open(pid))
                self.addCleanup(os.close, handles[-1])
        self.assertTrue(handles)
        return handles

    def assert_ended(self, handles):
        for handle in handles:
            self.assertTrue(select.select([handle], [], [], PATIENCE_SECONDS)[0], "a worker lives on")

    def kill(self, pids):
        handles = self.watch(pids)
        for handle in handles:
            with contextlib.suppress(ProcessLookupError):
                signal.pidfd_send_signal(handle, signal.SIGKILL)
        self.assert_ended(handles)

    def assert_still_checks(self):
        self.document.replace("mulf", "muli")
        self.assertEqual(self.document.error_ranges(), [self.document.range_of("arith.muli")])
        self.document.replace("muli", "mulf")
        self.assertEqual(self.document.diagnostics(), [])

    def start_hanging_preview(self):
        """Returns the request's id, and processes that must all have ended once the request has."""
        document = Document(self.client, HANGS_CANONICALIZER, "untitled:hang")
        document.diagnostics()
        others = children(self.nursery)
        request = self.client.start("mlird/preview", document.params(transform="canonicalize", timeoutMs=3_600_000))
        # Processes start in order, so once a later one has answered, the preview's is there.
        later = Document(self.client, SQUARE, "untitled:later")
        later.diagnostics()
        new = self.watch(set(children(self.nursery)) - set(others))
        later.close()
        return request, new

    def test_a_killed_worker_is_replaced_every_time(self):
        for _ in range(7):
            self.kill(children(self.nursery))
            self.assert_still_checks()

    def test_the_parent_of_the_workers_is_replaced(self):
        workers = self.watch(children(self.nursery))
        self.kill([self.nursery])
        self.assert_ended(workers)
        self.assert_still_checks()

    def test_a_crash_of_mlir_is_a_diagnostic_that_an_edit_clears(self):
        crashing = Document(self.client, CRASHES_VERIFIER, "untitled:crash")
        found = [(error["code"], error["range"]) for error in crashing.errors()]
        self.assertEqual(found, [("mlir-crash", crashing.range_of("amdgpu.dpp"))])
        self.assert_still_checks()
        crashing.send(*[crashing.substitute("vector<2xf16>", "f32") for _ in range(4)])
        self.assertEqual(crashing.errors(), [])

    def test_closing_a_document_ends_its_worker(self):
        workers = self.watch(children(self.nursery))
        self.document.close()
        self.assert_ended(workers)

    def test_cancelling_a_preview_ends_its_process(self):
        request, processes = self.start_hanging_preview()
        self.client.notify("$/cancelRequest", {"id": request})
        self.assert_ended(processes)

    def check_nothing_outlives(self, end_server):
        self.start_hanging_preview()
        family = self.watch([self.nursery, *children(self.nursery)])
        end_server()
        self.client.exit_status()
        self.assert_ended(family)

    def test_nothing_outlives_an_exit(self):
        self.check_nothing_outlives(lambda: self.client.notify("exit"))

    def test_nothing_outlives_the_end_of_input(self):
        self.check_nothing_outlives(self.client.process.stdin.close)

    def test_nothing_outlives_a_killed_server(self):
        self.check_nothing_outlives(self.client.process.kill)
