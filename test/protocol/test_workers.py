"""Workers are replaced when they die, and none outlives the server."""

import contextlib
import signal

from client import AN_HOUR_MS, ServerTest
from document import Document
from processes import assert_ended, children, watch
from programs import CRASHES_VERIFIER, HANGS_CANONICALIZER, SQUARE


class Workers(ServerTest):
    def setUp(self):
        self.client = self.connect()
        self.document = Document(self.client, SQUARE)
        self.assertEqual(self.document.diagnostics(), [])
        (self.nursery,) = children(self.client.process.pid)

    def kill(self, pids):
        handles = watch(self, pids)
        for handle in handles:
            with contextlib.suppress(ProcessLookupError):
                signal.pidfd_send_signal(handle, signal.SIGKILL)
        assert_ended(handles)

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
        request = self.client.start("mlird/preview", document.params(transform="canonicalize", timeoutMs=AN_HOUR_MS))
        # Processes start in order, so once a later one has answered, the preview's is there.
        later = Document(self.client, SQUARE, "untitled:later")
        later.diagnostics()
        new = watch(self, set(children(self.nursery)) - set(others))
        later.close()
        return request, new

    def test_a_killed_worker_is_replaced_every_time(self):
        for _ in range(7):
            self.kill(children(self.nursery))
            self.assert_still_checks()

    def test_the_parent_of_the_workers_is_replaced(self):
        workers = watch(self, children(self.nursery))
        self.kill([self.nursery])
        assert_ended(workers)
        self.assert_still_checks()

    def test_a_crash_of_mlir_is_a_diagnostic_that_an_edit_clears(self):
        crashing = Document(self.client, CRASHES_VERIFIER, "untitled:crash")
        found = [(error["code"], error["range"]) for error in crashing.errors()]
        self.assertEqual(found, [("mlir-crash", crashing.range_of("amdgpu.dpp"))])
        self.assert_still_checks()
        crashing.send(*[crashing.substitute("vector<2xf16>", "f32") for _ in range(4)])
        self.assertEqual(crashing.errors(), [])

    def test_closing_a_document_ends_its_worker(self):
        workers = watch(self, children(self.nursery))
        self.document.close()
        assert_ended(workers)

    def test_cancelling_a_preview_ends_its_process(self):
        request, processes = self.start_hanging_preview()
        self.client.notify("$/cancelRequest", {"id": request})
        assert_ended(processes)

    def check_nothing_outlives(self, end_server):
        self.start_hanging_preview()
        family = watch(self, [self.nursery, *children(self.nursery)])
        end_server()
        self.client.exit_status()
        assert_ended(family)

    def test_nothing_outlives_an_exit(self):
        self.check_nothing_outlives(lambda: self.client.notify("exit"))

    def test_nothing_outlives_the_end_of_input(self):
        self.check_nothing_outlives(self.client.process.stdin.close)

    def test_nothing_outlives_a_killed_server(self):
        self.check_nothing_outlives(self.client.process.kill)
