"""The requests for logs, passes and reducing."""

import subprocess
from urllib.parse import urlparse
from urllib.request import url2pathname

from client import REQUEST_CANCELLED
from document import Document
from lane import TOOL
from programs import CRASHES_FOLDER, HANGS_CANONICALIZER, SQUARE
from project import ProjectTest


class Logs(ProjectTest):
    def test_a_folder_of_dumps_is_a_log_whose_texts_come_on_demand(self):
        folder = self.project.folder / "dumps"
        flags = ["--mlir-print-ir-after-all", f"--mlir-print-ir-tree-dir={folder}"]
        passes = "--pass-pipeline=builtin.module(cse,func.func(convert-arith-to-llvm),sccp)"
        subprocess.run(["mlir-opt", passes, *flags], input=SQUARE.encode(), capture_output=True, check=True)
        client = self.connect()
        uri = client.request("mlird/joinDumps", {"uri": folder.as_uri()})["uri"]
        with open(url2pathname(urlparse(uri).path)) as file:
            log = Document(client, file.read(), uri)

        steps = client.request("mlird/dump", log.params(texts=False))["steps"]
        (index,) = [index for index, step in enumerate(steps) if step["changed"] and not step["unknown"]]
        self.assertEqual((steps[index]["function"], steps[index]["added"]), ("@square", {"llvm.fmul": 1}))
        self.assertNotIn("after", steps[index])
        texts = client.request("mlird/dumpStep", log.params(step=index))
        whole = client.request("mlird/dump", log.params())["steps"][index]
        self.assertEqual((whole["before"], whole["after"]), (texts["before"], texts["after"]))

        history = client.request("mlird/opHistory", log.params(position=log.range_of("arith.mulf")["start"]))
        event = {"step": index, "kind": "replaced", "side": "after", "line": 1, "ops": ["llvm.fmul"]}
        self.assertEqual(history, {"op": "arith.mulf", "events": [event]})


class Passes(ProjectTest):
    def test_a_pipeline_is_completed_and_checked_also_for_a_tool(self):
        for settings in {}, {"optTool": TOOL}:
            document = self.open(SQUARE, **settings)
            help = self.client.request("mlird/completePipeline", document.params(text="css,canonicalize{top-"))
            self.assertEqual(help["prefix"] + help["items"][0]["label"], "css,canonicalize{top-down")
            self.assertRegex(help["problems"][0], "no pass 'css'")
            params = document.params(transform="pipeline", pipeline="canonicalize{max-iterations=abc}")
            self.assertRegex(self.client.error("mlird/preview", params)["message"], "'max-iterations'.*'abc'")

    def test_a_tools_values_keep_their_names(self):
        result = self.open(SQUARE, optTool=TOOL).preview("canonicalize")
        self.assertIn("%product = arith.mulf %v, %v", result["after"])


class Reduce(ProjectTest):
    def test_through_a_tool(self):
        document = self.open(SQUARE + CRASHES_FOLDER, optTool="mlir-opt")
        result = self.client.request("mlird/reduce", document.params(transform="canonicalize"))
        self.assertNotIn("@square", result["test"])
        self.assertNotEqual(subprocess.run(["sh", "-c", result["command"]], capture_output=True).returncode, 0)

    def test_cancelling_leaves_the_best_so_far(self):
        document = self.open(SQUARE + HANGS_CANONICALIZER)
        request = self.client.start("mlird/reduce", document.params(transform="canonicalize"))
        best = self.client.take_call("mlird/reduceProgress")["params"]
        self.client.notify("$/cancelRequest", {"id": request})
        self.assertEqual(self.client.response(request)["error"]["code"], REQUEST_CANCELLED)
        self.assertRegex(best["test"], "^// RUN: mlir-opt .*canonicalize")
