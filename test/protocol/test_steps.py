"""The requests for logs, passes and reducing."""

import subprocess
from urllib.parse import urlparse
from urllib.request import url2pathname

from client import REQUEST_CANCELLED, SERVER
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

    HEADER = "// -----// IR Dump After CSE (cse) //----- //\n"

    def test_the_lines_of_a_log_may_have_prefixes(self):
        lines = (self.HEADER + SQUARE + "\n" + self.HEADER + SQUARE.replace("mulf", "addf")).splitlines()
        client = self.connect()
        steps = lambda log: client.request("mlird/dump", log.params())["steps"]
        plain = steps(Document(client, "\n".join(lines)))
        self.assertEqual(plain[1]["added"], {"arith.addf": 1})
        for index, prefix in enumerate(["2026-12-30T06:00:{}.1234567Z ", "12: ", "# | "]):
            text = "".join((prefix.format(number) + line).rstrip() + "\r\n" for number, line in enumerate(lines))
            log = Document(client, text, f"file:///{index}.mlir")
            self.assertEqual(steps(log), plain)
            log.await_codes("lossy-dump")
            self.assertIn("addition", log.hover("arith.addf"))

    def test_tests_that_ran_side_by_side_are_not_mixed(self):
        lines = (self.HEADER + SQUARE + self.HEADER + SQUARE).splitlines()
        text = "".join(f"12: {line}\n13: {line.replace('mulf', 'addf')}\n" for line in lines)
        client = self.connect()
        steps = client.request("mlird/dump", Document(client, text).params())["steps"]
        self.assertEqual([(step["function"], step["changed"]) for step in steps[1:]], [("@square", False)])

    def test_a_namesake_in_another_module_is_no_change(self):
        text = SQUARE + "module @inner {\n  func.func @square() {\n    return\n  }\n}\n"
        passes = "--pass-pipeline=builtin.module(func.func(cse),builtin.module(func.func(cse)),cse)"
        command = ["mlir-opt", passes, "--mlir-print-ir-after-all", "--mlir-disable-threading"]
        client = self.connect()
        for index, flags in enumerate([[], ["--mlir-print-value-users"]]):
            log = subprocess.run(command + flags, input=text, capture_output=True, text=True).stderr
            steps = client.request("mlird/dump", Document(client, log, f"file:///{index}.mlir").params())["steps"]
            self.assertEqual([step for step in steps if step["changed"] and not step["unknown"]], [])

    def test_only_a_diagnostic_with_a_place_makes_a_log(self):
        client = self.connect()
        Document(client, "FAIL: a\n# | a.mlir:2:3: error: no\n", "file:///a.mlir").await_codes("logged")
        for index, lead in enumerate(["warning: x\n", "/*\na.mlir:2:3: error: no\n*/\n"]):
            codes = [each["code"] for each in Document(client, lead + SQUARE, f"file:///{index}.mlir").errors()]
            self.assertTrue(codes and "logged" not in codes, codes)

    def test_what_a_failed_run_has_printed(self):
        broken = SQUARE.replace("mulf", "muli")
        failure = subprocess.run(["mlir-opt"], input=broken, capture_output=True, text=True).stderr
        log = Document(self.connect(), "FAILED: a.mlir\n" + failure + SQUARE + "make: *** Error 1\n")
        log.await_codes("logged")
        self.assertIn("multiplication", log.hover("arith.mulf"))
        log.replace("arith.mulf", "arith.muli")
        log.await_codes("logged", "verify")

    def test_a_dump_of_a_large_log_is_checked_once_it_is_looked_at(self):
        padded = self.HEADER + SQUARE + ("// " + "x" * 1000 + "\n") * 1000
        text = padded * 5 + self.HEADER + SQUARE.replace("mulf", "muli")
        client = self.connect()
        log = Document(client, text)
        log.await_codes("lossy-dump")
        self.assertEqual(client.request("mlird/dump", log.params(texts=False))["steps"][5]["added"], {"arith.muli": 1})
        self.assertIn("multiplication", log.hover("arith.muli"))
        log.await_codes("lossy-dump", "verify")
        run = subprocess.run([SERVER, "check", self.project.write("log.mlir", text)], capture_output=True, text=True)
        self.assertEqual((run.returncode, run.stdout.count("[verify]"), run.stdout.count("[lossy-dump]")), (1, 1, 0))
        command = [SERVER, "preview", "--fold", self.project.folder / "log.mlir"]
        self.assertEqual(subprocess.run(command, capture_output=True, text=True).stdout.count("arith.mulf"), 5)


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
