"""A project's own opt tool gives the verdict and the previews."""

import json

from client import AN_HOUR_MS, REQUEST_CANCELLED, SERVER, eventually
from lane import BAD_MASK, COMPLAINT, PLUGIN, SUM, TABLEGEN, TOOL, check_route
from processes import assert_ended, children, name_of, watch
from programs import SQUARE
from project import ProjectTest

BAD = "func.func @f(%v: f32) {\n  %r = lane.shuffle %v xor 64 : f32\n  return\n}\n"
GOOD = BAD.replace("64", "1")
RUNS_TOOL = f'exec "{TOOL}" "$@"'
ASKS = {"window": {"showMessage": {}}}


class Verdicts(ProjectTest):
    def assert_blames_the_shuffle(self, text):
        document = self.open(text, optTool=TOOL)
        (error,) = document.await_codes("tool")
        self.assertEqual((error["message"], error["range"]), (COMPLAINT, document.range_of("lane.shuffle")))

    def test_the_route(self):
        check_route(SERVER, {"optTool": TOOL, "tablegen": [TABLEGEN]})

    def test_a_later_chunk(self):
        self.assert_blames_the_shuffle(SQUARE + "// -----\n" + SQUARE + "\n// -----\n\n" + BAD)

    def test_the_chunks_of_a_dump(self):
        marker = "// -----// IR Dump After CSE (cse) //----- //\n"
        self.assert_blames_the_shuffle(marker + BAD + marker + SQUARE)

    def test_rows_of_dashes_that_are_comments(self):
        self.assert_blames_the_shuffle(SQUARE + "// ----\n// -----\n" + BAD.replace("  %r", "// ----------\n  %r"))

    def test_crlf_and_a_byte_order_mark(self):
        self.assert_blames_the_shuffle("\ufeff" + (SQUARE + "// -----\n" + BAD).replace("\n", "\r\n"))

    def test_wide_characters_and_a_tab_on_the_line(self):
        self.assert_blames_the_shuffle(BAD.replace("@f(%v: f32) {\n", '@"é😀"(%v: f32) {\t'))

    def test_explicit_locations(self):
        for location in ('loc("a.py":3:4)', 'loc ("a.py":3:4)', "loc(#at)"):
            with self.subTest(location):
                self.assert_blames_the_shuffle(BAD.replace("64 : f32", "64 : f32 " + location) + "#at = loc(unknown)\n")

    def test_two_slashes_in_a_type_and_an_error_that_is_expected_nowhere(self):
        url = "// RUN: lane-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics\n"
        url += "func.func private @g(!far.t<http://x>)\n// -----\n"
        nowhere = "func.func @e() -> i1 {\n// expected-error @unknown {{has 0}}\nreturn loc(unknown)\n}\n// -----\n"
        self.assert_blames_the_shuffle(url + nowhere + BAD)

    def test_a_bad_location_is_an_error(self):
        document = self.open(GOOD.replace("1 : f32", "1 : f32 loc(#nowhere)"), optTool=TOOL)
        self.assertEqual(document.await_codes("tool")[0]["range"], document.range_of("loc(#nowhere)"))

    def test_notes(self):
        self.project.script("opt", "printf '<stdin>:5:1: error: bad\\n<stdin>:2:14: note: here\\n' >&2; exit 1")
        related = {"textDocument": {"publishDiagnostics": {"relatedInformation": True}}}
        document = self.open(SQUARE, related, optTool="opt")
        (error,) = document.await_codes("tool")
        note = {"location": document.location_of("arith.mulf"), "message": "here"}
        self.assertEqual(error["relatedInformation"], [note])

    def test_expected_errors(self):
        expectation = "// RUN: lane-opt %s -verify-diagnostics\n// expected-error @+2 {{reaches outside}}\n"
        document = self.open(expectation + BAD + "// -----\n" + BAD, optTool=TOOL)
        (error,) = document.await_codes("tool")
        self.assertEqual(error["range"], document.range_of("lane.shuffle", "// -----"))
        document.replace("xor 64", "xor 1")
        document.await_codes("unmet-expectation", "tool")

    def test_it_overrules_our_errors_and_leaves_our_warnings(self):
        self.project.script("opt", "cat")
        swizzle = "func.func @f(%v: i32) {\n  %r = amdgpu.swizzle_bitmode %v 31 0 32 : i32\n  return\n}\n"
        document = self.open(SQUARE.replace("mulf", "muli") + swizzle, optTool="opt")
        document.await_codes("amdgpu-mask-range")

    def test_where_it_agrees_our_diagnostic_stays(self):
        for text, code in [
            (SQUARE.replace("f32", "si32").replace("mulf", "muli"), "signed-integer"),
            ("func.func private @f()\nfunc.func private @f()\n", "redefinition"),
            ("func.func @f() {\n  return\n", "unbalanced-brace"),
            ("/* old */\n", "block-comment"),
        ]:
            with self.subTest(code):
                self.open(BAD + "// -----\n" + text, optTool=TOOL).await_codes("tool", code)

    def test_plugins_reach_a_tool_that_lacks_the_dialect(self):
        document = self.open(
            BAD + "// -----\n" + '"no.such"() : () -> ()\n', optTool="mlir-opt", dialectPlugins=[PLUGIN]
        )
        self.assertEqual(document.await_codes("verify", "tool")[0]["message"], COMPLAINT)

    def test_another_version_of_mlir(self):
        removed, added = "vector.extractelement %v[%i : i32] : vector<4xf32>", "vector.to_elements %v : vector<4xf32>"
        text = "func.func @f(%v: vector<4xf32>, %i: i32) {\n  " + removed + "\n  return\n}\n"
        document = self.open(text, optTool="mlir-opt-19")
        document.await_codes()
        self.assertNotIn("extractelement", document.preview("canonicalize")["after"])
        document.replace(removed, added)
        self.assertEqual(document.await_codes("tool")[0]["range"], document.range_of("vector.to_elements"))


class Previews(ProjectTest):
    def test_its_passes_are_listed(self):
        document = self.open(SUM, optTool=TOOL)
        passes = self.client.request("mlird/passes", document.params())["passes"]
        self.assertLessEqual({"cse", "lane-split-shuffles"}, {each["name"] for each in passes})

    def test_steps(self):
        document = self.open(SUM.replace("xor 1", "xor 5"), optTool=TOOL)
        steps = document.preview("pipeline", pipeline="cse,func.func(lane-split-shuffles)", steps=True)["steps"]
        changes = [(step["pass"], step["changed"]) for step in steps]
        self.assertEqual(changes, [("cse", False), ("lane-split-shuffles", True)])
        self.assertIn("xor 4", steps[1]["after"])

    def test_a_file_with_expectations(self):
        document = self.open("// expected-remark @+1 {{from some pass}}\n" + GOOD, optTool=TOOL)
        self.assertNotIn("shuffle", document.preview("canonicalize")["after"])

    def test_a_pipeline_passes_through_no_shell(self):
        document = self.open(SUM, optTool=TOOL)
        mark = self.project.folder / "ran"
        self.client.error("mlird/preview", document.params(transform="pipeline", pipeline=f"cse;touch '{mark}'"))
        self.assertFalse(mark.exists())


class Failures(ProjectTest):
    def test_each_failure_is_named_and_our_errors_stay(self):
        for body, message in [
            ("kill -SEGV $$", "opt crashes (Segmentation fault)"),
            ("exit 3", "opt fails with status 3"),
            ("echo no libX.so >&2; exit 127", "opt fails with status 127\nno libX.so"),
        ]:
            with self.subTest(body):
                self.project.script("opt", body)
                document = self.open(SQUARE.replace("mulf", "muli"), optTool="opt")
                self.assertEqual(document.await_codes("tool-failure", "verify")[0]["message"], message)

    def test_a_silent_tool_gives_no_empty_results(self):
        self.project.script("opt", "exit 0")
        document = self.open(SQUARE.replace("mulf", "muli"), optTool="opt")
        self.assertIn("opt prints nothing", document.await_codes("tool-failure", "verify")[0]["message"])
        document.replace("muli", "mulf")
        self.assertIn("opt", self.client.error("mlir/convertToBytecode", {"uri": document.uri})["message"])
        self.assertIn("opt", self.client.error("mlird/preview", document.params(transform="fold"))["message"])

    def test_a_run_that_is_killed_from_outside_is_repeated(self):
        for victim in ("$$", "$PPID"):
            with self.subTest(victim):
                self.project.write("first", "")
                self.project.script("opt", f"test -e first && rm first && kill -KILL {victim} && exit\n{RUNS_TOOL}")
                self.open(BAD, optTool="opt").await_codes("tool")

    def test_a_tool_is_noticed_when_it_is_built_and_rebuilt(self):
        document = self.open(BAD, optTool="build/opt")
        self.assertIn("build/opt was not found", str(document.await_codes("settings", "unknown-dialect")))
        self.project.write("build/opt", "half written", 0o755)
        self.assertIn("opt cannot be started", document.await_codes("tool-failure")[0]["message"])
        self.project.script("build/opt", RUNS_TOOL)
        document.await_codes("tool")


class SlowTool(ProjectTest):
    def setUp(self):
        super().setUp()
        self.project.script("opt", "cat > /dev/null; sleep 3600 & wait")
        self.seen = set()
        self.document = self.open(SQUARE, optTool="opt")
        self.running = self.await_run()

    def await_run(self):
        """A new run of the tool, and the process that it has started."""

        def find_new():
            workers = [worker for nursery in children(self.client.process.pid) for worker in children(nursery)]
            runs = [(tool, own) for worker in workers for tool in children(worker) for own in children(tool)]
            # The process that waits for the next edit has no input yet.
            runs = [run for run in runs if name_of(run[1]) == "sleep"]
            return next((run for run in runs if run not in self.seen), None)

        self.seen.add(run := eventually(find_new))
        return watch(self, run)

    def test_it_times_out(self):
        (failure,) = self.document.await_codes("tool-failure")
        self.assertEqual(failure["message"], "opt timed out: it did not finish in 10 s")
        assert_ended(self.running)

    def test_our_errors_do_not_wait_for_it(self):
        document = self.open(SQUARE.replace("mulf", "muli"), optTool="opt")
        document.await_codes("verify")
        self.assertEqual(self.client.request("mlird/judge", document.params())["reach"], "pending")

    def test_an_edit_is_judged_at_once_and_ends_the_run(self):
        self.document.replace("mulf", "muli")
        self.document.await_codes("verify")
        assert_ended(self.running)
        self.document.ask("foldingRange")
        self.assertNotIn("tool-failure", str(self.client.unclaimed))

    def test_cancelling_a_preview_ends_it(self):
        request = self.client.start("mlird/preview", self.document.params(transform="fold", timeoutMs=AN_HOUR_MS))
        previewing = self.await_run()
        self.client.notify("$/cancelRequest", {"id": request})
        self.assertEqual(self.client.response(request)["error"]["code"], REQUEST_CANCELLED)
        assert_ended(previewing)

    def test_listing_its_passes_blocks_nothing(self):
        self.client.start("mlird/passes", self.document.params())
        self.await_run()
        self.assertTrue(self.document.ask("foldingRange"))
        self.assertEqual([message for message in self.client.unclaimed if "id" in message], [])

    def test_it_does_not_outlive_a_killed_server(self):
        self.client.process.kill()
        assert_ended(self.running)


class Offer(ProjectTest):
    def test_the_folder_of_a_configuration_is_searched(self):
        self.project.script("build/cmake.linux/bin/lane-opt", RUNS_TOOL)
        document = self.open("// RUN: lane-opt %s\n" + BAD_MASK)
        document.await_codes("unknown-dialect")
        self.assertIn("mlird.useTool", str(document.ask("codeLens")))

    def test_the_tool_of_a_run_line_becomes_the_projects(self):
        self.project.script("build/bin/lane-opt", RUNS_TOOL)
        document = self.open("// RUN: lane-opt %s\n" + BAD_MASK, chip="gfx942")
        document.await_codes("unknown-dialect")
        (offer,) = [lens["command"] for lens in document.ask("codeLens") if "lane-opt" in lens["command"]["title"]]
        self.assertEqual(offer["command"], "mlird.useTool")

        self.client.request("workspace/executeCommand", offer)
        document.await_codes("tool")
        written = json.loads((self.project.folder / ".mlird.json").read_text())
        self.assertEqual(written, {"optTool": "build/bin/lane-opt", "chip": "gfx942"})
        self.assertNotIn("mlird.useTool", str(document.ask("codeLens")))

    def test_presets_and_bazel(self):
        presets = {
            "configurePresets": [{"name": "base", "binaryDir": "${sourceDir}/o/${presetName}"}, {"name": "fast"}]
        }
        self.project.write("CMakePresets.json", json.dumps(presets))
        self.project.write("o/fast/CMakeCache.txt", "")
        for tool in ("o/fast/bin/lane-opt", "bazel-bin/lane/tools/lane_opt"):
            name = self.project.script(tool, RUNS_TOOL).name
            self.assertEqual(self.open(f"// RUN: {name} %s\n" + BAD).judge()["offer"], name)

    def ask(self, answer):
        self.project.script("build/bin/lane-opt", RUNS_TOOL)
        document = self.open("// RUN: lane-opt %s\n" + BAD, ASKS)
        question = self.client.take_call("window/showMessageRequest")
        self.client.send({"id": question["id"], "result": question["params"]["actions"][answer]})
        return document

    def test_one_question_puts_it_to_use(self):
        self.ask(0).await_codes("tool")

    def test_the_question_can_be_turned_off(self):
        self.ask(1)
        eventually((self.project.folder / ".mlird.json").exists)
        self.open("// RUN: lane-opt %s\n" + BAD, ASKS).judge()
        self.assertNotIn("showMessageRequest", str(self.client.unclaimed))

    def test_an_untrusted_folder_is_not_asked(self):
        self.project.script("build/bin/lane-opt", RUNS_TOOL)
        self.open("// RUN: lane-opt %s\n" + BAD, ASKS, trusted=False).judge()
        self.assertNotIn("showMessageRequest", str(self.client.unclaimed))

    def test_each_file_gets_the_tool_of_its_run_line(self):
        self.project.script("build/bin/lane-opt", RUNS_TOOL)
        self.project.script("build/bin/old-opt", 'exec mlir-opt-19 "$@"')
        document = self.open("// RUN: old-opt %s\n" + GOOD, optTool="build/bin/lane-opt")
        document.await_error_lines(2)
        self.assertEqual(document.judge()["label"], "old-opt")
        document.replace("old-opt", "lane-opt")
        document.await_codes()
