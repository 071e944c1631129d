"""Running lit tests: which suite they get, what is refused, and where a failure is shown."""

import os
import subprocess

from project import ProjectTest

IDENTITY = "func.func @f(%a: i32) -> i32 { return %a : i32 }\n"
CHECKED = "// RUN: mlir-opt %s | FileCheck %s\n"
TWO_FUNCTIONS = (
    CHECKED
    + f"// CHECK-LABEL: @f(\n// CHECK-SAME: %[[A:.*]]: i32)\n{IDENTITY}"
    + f"// CHECK-LABEL: @g(\n//   CHECK: return %[[A]]\n{IDENTITY.replace('@f', '@g')}"
)
SUITE = """import lit.formats
from lit.llvm import llvm_config
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.excludes = ["Inputs"]
config.environment["FILECHECK_OPTS"] = "-enable-var-scope"
config.substitutions.append(("%target", config.acme_target))
if config.acme_has_gpu:
    config.available_features.add("gpu")
"""
SITE = """config.acme_target = "rocket"
config.acme_has_gpu = True
lit_config.load_config(config, os.path.join(os.path.dirname(__file__), "../../test/lit.cfg.py"))
"""


class LitTest(ProjectTest):
    def setUp(self):
        # lit does not quote a test's path.
        super().setUp(prefix="project")

    def run_file(self, text, name="test/a.mlir"):
        """The verdict on a file that is not open."""
        uri = self.project.write(name, text).as_uri()
        if not self.client:
            self.open("")
        return self.client.request("mlird/runTest", {"textDocument": {"uri": uri}})

    def command(self, *arguments):
        command = [os.environ["MLIRD"], "test", *arguments]
        return subprocess.run(command, cwd=self.project.folder, capture_output=True, text=True)


class Lenses(LitTest):
    def test_a_run_line_gets_those_that_can_work(self):
        lines = [
            "mlir-opt %s --cse",
            "acme-opt %s --cse",
            "acme-opt %s --cse --acme-lower",
            "%acme-opt %s --acme-lower",
        ]
        document = self.open("".join(f"// RUN: {line}\n" for line in lines))

        def lenses():
            return [(lens["range"]["start"]["line"], lens["command"]["title"]) for lens in document.ask("codeLens")]

        self.assertEqual(lenses(), [(0, "Run test"), (0, "Preview passes"), (1, "Preview passes"), (3, "Run test")])
        self.project.write("build/CMakeCache.txt", "")
        self.assertEqual([line for line, title in lenses() if title == "Run test"], [0, 1, 2, 3])


class Actions(LitTest):
    def test_check_lines_are_offered_only_if_the_output_can_be_had(self):
        support = {"codeActionLiteralSupport": {"codeActionKind": {}}, "resolveSupport": {"properties": ["edit"]}}
        for passes, is_offered in ("--cse", True), ("--acme-lower", False):
            text = f"// RUN: acme-opt %s {passes} | FileCheck %s\n// CHECK: @f\n{IDENTITY}"
            document = self.open(text, {"textDocument": {"codeAction": support}})
            for line in 1, 2:
                here = {"line": line, "character": 3}
                actions = document.ask("codeAction", range={"start": here, "end": here}, context={"diagnostics": []})
                self.assertEqual(any("CHECK lines" in each["title"] for each in actions), is_offered)


class Verdicts(LitTest):
    def test_they_are_lits(self):
        for script, status in [
            ("RUN: false || true", "passed"),
            ("RUN: false; true", "passed"),
            ("RUN: false | true", "failed"),
            ("RUN: not --crash sh -c 'kill -ABRT $$'", "passed"),
            ("DEFINE: %{run} = false\n// REDEFINE: %{run} = true\n// RUN: %{run}", "passed"),
            ("RUN: %if gpu %{ false %} %else %{ true %}", "passed"),
            ("RUN: false\n// XFAIL: *", "passed"),
            ("RUN: true\n// XFAIL: *", "failed"),
            ("RUN: false\n// REQUIRES: gpu", "skipped"),
            ("RUN: true\n// END.\n// RUN: false", "passed"),
            ("RUN: mlir-opt %s | FileCheck %s -DA=%arg0\n// CHECK: return [[A]]", "passed"),
            ("RUN: mlir-opt %s -o out\n// RUN: grep return ou*", "passed"),
        ]:
            with self.subTest(script):
                self.assertEqual(self.run_file(f"// {script}\n{IDENTITY}")["status"], status)
        self.assertEqual(os.listdir(self.project.folder / "test"), ["a.mlir"])

    def test_unsaved_text_runs_among_its_neighbours(self):
        self.project.write("test.mlir", "// RUN: false\n")
        self.project.write("test.mlir.expected", "CHECK: @f\n")
        document = self.open(
            f"// RUN: false\n// RUN: mlir-opt %s -o %t\n// RUN: FileCheck %s.expected < %t\n{IDENTITY}"
        )
        for line, passed in [(0, False), (2, True)]:
            arguments = [{"textDocument": {"uri": document.uri}, "line": line}]
            result = self.client.request(
                "workspace/executeCommand", {"command": "mlird.runTest", "arguments": arguments}
            )
            self.assertEqual(result["passed"], passed)
        self.assertEqual((self.project.folder / "test.mlir").read_text(), "// RUN: false\n")

    def test_a_failure_is_at_its_place(self):
        def failure(text):
            (only,) = self.run_file(text)["failures"]
            return only["range"]["start"]["line"], only["range"]["start"]["character"], only["message"]

        line, _, message = failure(f"{CHECKED}// CHECK: @f\n// CHECK: arith.addi\n{IDENTITY}")
        self.assertEqual(line, 2)
        self.assertRegex(message, r"scanning from here \(line 2 of the output\): func.func @f")
        self.assertEqual(failure(f"{CHECKED}//   CHECK: return [[B]]\n{IDENTITY}")[:2], (1, 21))
        chunks = f"// RUN: mlir-opt %s -split-input-file -verify-diagnostics\n{IDENTITY}// -----\n\n  oops\n"
        self.assertEqual(failure(chunks)[:2], (4, 2))
        self.assertEqual(failure("// RUN: split-file %s %t\n// RUN: mlir-opt %t/b.mlir\n//--- b.mlir\n\noops\n")[0], 4)
        self.assertIn("byte order mark", failure(f"\ufeff{CHECKED}// CHECK: @f\n{IDENTITY}")[2])

    def test_nothing_runs_without_trust(self):
        document = self.open(f"// RUN: touch {self.project.folder}/ran\n", trusted=False)
        with self.assertRaisesRegex(Exception, "trusted"):
            self.client.request("mlird/runTest", {"textDocument": {"uri": document.uri}})
        self.assertFalse((self.project.folder / "ran").exists())


class Suites(LitTest):
    def test_an_unbuilt_one_gives_what_needs_no_build(self):
        self.assertEqual(self.run_file(TWO_FUNCTIONS)["status"], "passed")
        self.project.write("test/lit.cfg.py", SUITE)
        self.assertEqual(self.run_file(TWO_FUNCTIONS)["message"], "undefined variable: A")
        for script, named in [("RUN: echo %target", "%target"), ("RUN: true\n// REQUIRES: gpu", "gpu")]:
            result = self.run_file(f"// {script}\n")
            self.assertEqual(result["status"], "refused")
            self.assertRegex(result["message"], f"'{named}' depends on the project's build .*lit.cfg.py")

    def test_a_built_one_is_used_whole(self):
        self.project.write("test/lit.cfg.py", SUITE)
        self.project.write("build/CMakeCache.txt", "")
        self.project.write("build/test/lit.site.cfg.py", SITE)
        self.assertEqual(self.run_file("// RUN: echo %target | grep rocket\n// REQUIRES: gpu\n")["status"], "passed")

    def test_the_settings_stand_in_for_a_build(self):
        text = "// RUN: %acme-opt %s | acme-cat | %check %s\n// REQUIRES: gpu\n// CHECK: @F\n" + IDENTITY
        self.assertEqual(self.run_file(text)["status"], "skipped")
        self.assertRegex(self.run_file(text.replace("REQUIRES", "COM"))["message"], "'%acme-opt' is not defined")
        self.project.script("out/acme-opt", 'exec mlir-opt "$@"')
        self.project.script("other/acme-cat", "exec cat")
        self.project.write("test/a.mlir", text)
        settings = {"litSubstitutions": {"%check": "FileCheck"}, "litFeatures": ["gpu"], "optTool": "out/acme-opt"}
        self.project.configure(**settings)
        self.assertIn("the tool 'acme-cat' was not found", self.command("test").stdout)
        self.project.configure(**settings, litToolFolders=["other"], fileCheckOptions="--ignore-case")
        self.assertEqual(self.command("test").returncode, 0)


class CommandLine(LitTest):
    def test_it_runs_a_folder_and_updates_it(self):
        self.project.write("test/lit.cfg.py", SUITE)
        self.project.write("test/Inputs/data.mlir", IDENTITY)
        self.project.write("test/good.mlir", f"{CHECKED}// CHECK: @f\n{IDENTITY}")
        stale = f"{CHECKED}// CHECK: return {{{{.*}}}} : i64\n{IDENTITY}".replace("\n", "\r\n")
        path = self.project.write("test/stale.mlir", stale)
        result = self.command("test")
        self.assertEqual(result.returncode, 1)
        self.assertIn("test/stale.mlir:2:1: error: CHECK: expected string not found", result.stdout)
        self.assertIn("1 passed, 1 failed", result.stdout)
        self.assertEqual(self.command("--update", "test").returncode, 0)
        self.assertEqual(path.read_bytes(), stale.replace("i64", "i32").encode())

        self.open("")
        found = self.client.request("mlird/findTests", {"uris": [self.project.folder.as_uri()]})["tests"]
        self.assertEqual([each["uri"].rpartition("/")[2] for each in found], ["good.mlir", "stale.mlir"])
