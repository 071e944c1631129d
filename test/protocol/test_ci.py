"""`mlird check` as a project's CI runs it, and the causes that commands name."""

import json
import os
import subprocess

from client import SERVER
from project import ProjectTest

BROKEN = "func.func @f(%a: i32) {\n  %b = arith.negf %a : i32\n  return\n}\n"
DEAD_CHECK = "// RUN: mlir-opt %s | FileCheck %s\n// CHECK: module\n// CHECK-NXET: }\nmodule {}\n"


class CommandTest(ProjectTest):
    def setUp(self):
        super().setUp(prefix="project")

    def command(self, *words, **how):
        return subprocess.run([SERVER, *words], capture_output=True, text=True, cwd=self.project.folder, **how)

    def check(self, *words):
        return json.loads(self.command("check", "--format=json", *words).stdout)


class Check(CommandTest):
    def test_errors_count_unless_lit_is_content_with_them(self):
        run = "// RUN: mlir-opt %s\n"
        excused = ["// RUN: not mlir-opt %s\n", "// XFAIL: *\n" + run, run + "// UNSUPPORTED: foo, gpu\n"]
        excused += [run + mark for mark in ("// REQUIRES: a, false\n", "// REQUIRES: system-darwin && a\n")]
        excused += [run + mark for mark in ("// UNSUPPORTED: !windows\n", "// XFAIL: a || (gpu && !false)\n")]
        excused += ["// RUN: not acme --tool=opt %s | FileCheck %s\n", run + "// UNSUPPORTED: target={{.*}}\n"]
        excused += ["// RUN: (mlir-opt %s 2>&1 || true) | FileCheck %s\n", "// RUN: mlir-opt %s | tee %t || :\n"]
        excused += ["// RUN: sed s/T/i8/ %s | mlir-opt\n", "// RUN: not acme-translate %s.bc | FileCheck %s\n"]
        counted = [run, "// UNSUPPORTED: system-windows\n" + run, "// RUN: not mlir-opt --cse %s\n" + run]
        counted.append("// RUN: not mlir-opt %S/other.mlir\n// RUN: cat %s | mlir-opt\n")
        counted += ["// RUN: mlir-opt %s || exit 1\n", "// RUN: mlir-opt %s; rm %t || true\n"]
        # Whether a build has these features is not known.
        counted += [
            run + mark
            for mark in ("// REQUIRES: cuda, system-{{.*}}\n", "// XFAIL: !asserts\n", "// XFAIL: gpu && a\n")
        ]
        for folder, heads in ("excused", excused), ("counted", counted):
            for index, head in enumerate(heads):
                self.project.write(f"{folder}/{index}.mlir", head + BROKEN)
        self.project.configure(litFeatures=["gpu"])
        self.assertEqual([row["file"] for row in self.check(".")], [f"counted/{index}.mlir" for index in range(9)])
        self.assertEqual(
            self.command("check", ".").stderr,
            "Checked 22 files: 9 errors, 0 warnings.\nLeft out: the errors in 13 tests where lit would not mind them: "
            "excused/0.mlir, excused/1.mlir, excused/10.mlir and 10 more.\n",
        )

    def test_errors_do_not_count_where_a_suite_never_looks(self):
        self.project.write("test/lit.cfg.py", "config.excludes = [\n  'Inputs',\n]\n")
        self.project.write("test/off/lit.local.cfg", "config.unsupported = True  # for now\r\n")
        self.project.write("test/maybe/lit.local.cfg", "if not config.gpu:\n    config.unsupported = True\n")
        self.project.write("test/some/lit.local.cfg", 'config.excludes.add("b.mlir")\n')
        counted = ["Inputs/a.mlir", "test/maybe/b.mlir", "test/some/a.mlir"]
        for name in counted + ["test/some/Inputs/a.mlir", "test/off/deep/a.mlir", "test/some/b.mlir"]:
            self.project.write(name, BROKEN)
        self.assertEqual([row["file"] for row in self.check(".")], counted)
        self.assertEqual(len(self.check("test/some/b.mlir")), 1)

    def test_errors_count_where_a_suite_may_look(self):
        self.project.write("a.mlir", BROKEN)
        for configuration in [
            'config.excludes = [\n  # "a.mlir",\n]',
            'config.excludes.discard("a.mlir")',
            'config.excludes = ["a.mlir"]\nif config.gpu:\n  config.excludes.remove("a.mlir")',
            "config.unsupported = True\nif config.x:\n  config.unsupported = not config.gpu",
        ]:
            self.project.write("lit.cfg.py", configuration)
            self.assertEqual(len(self.check(".")), 1, configuration)

    def test_a_script_may_add_the_functions_that_a_part_calls(self):
        part = "//--- main.mlir\nfunc.func @main() {\n  call @made() : () -> ()\n  return\n}\n"
        for run, count in ("%S/run.sh %s %t", 1), ("mlir-opt %s", 2):
            self.project.write("a.mlir", f"// RUN: {run}\n{part}{BROKEN}")
            self.assertEqual(len(self.check("a.mlir")), count, run)

    def test_a_misspelled_code_to_silence(self):
        self.project.write("a.mlir", DEAD_CHECK)
        self.project.configure(silence=["misspelled-directive", "dead-directiv"])
        self.assertIn("Did you mean 'dead-directive'?", self.command("check", "a.mlir").stdout)

    def test_a_folder_gives_no_excluded_file(self):
        for name in "old/deep/a.mlir", "new/a.gen.mlir", "new/b.mlir":
            self.project.write(name, BROKEN + "  \n")
        self.project.configure(exclude=["old", "*.gen.mlir"])
        self.assertEqual([row["file"] for row in self.check(".")], ["new/b.mlir"])
        self.assertEqual(len(self.check("new/a.gen.mlir")), 1)
        self.assertEqual(self.command("fmt", "--check", ".").stdout.count("\n"), 1)

    def test_the_advice_on_an_ignored_directive_mends_it(self):
        lines = ["RUN: mlir-opt %s | FileCheck %s", "CHECK: a", "CHECK-SAME{literal}: [[0]]", "CHECK-NEXT %a"]
        self.project.write("a.mlir", "".join(f"// {line}\n" for line in lines))
        self.assertRegex(
            self.command("check", "a.mlir").stdout,
            r"(?s)'CHECK-SAME{literal}:' is not.*mean 'CHECK-SAME{LITERAL}:'.*lacks its colon.*mean 'CHECK-NEXT:'",
        )

    def test_a_file_that_two_paths_name_counts_once(self):
        self.project.write("in/a.mlir", BROKEN)
        self.assertEqual(len(self.check("in", ".", "./in/a.mlir")), 1)

    def test_no_file_of_a_folder_is_changed_while_exclude_cannot_be_read(self):
        file = self.project.write("theirs/a.mlir", "  module {}")
        for settings in '{"exclude": ["theirs/"],}', '{"exclude": "theirs/"}', "{exclude: ['theirs/']}":
            self.project.write(".mlird.json", settings)
            for words in ["fmt", "."], ["test", "--update", "."]:
                result = self.command(*words)
                self.assertEqual(result.returncode, 2)
                self.assertIn("'exclude' cannot be read", result.stderr)
        self.assertEqual(file.read_text(), "  module {}")
        self.project.configure(exclude=[], tablegen=["not-built-yet.td"])
        self.assertEqual(self.command("fmt", ".").returncode, 0)

    def test_other_suffixes(self):
        self.project.write("lit.cfg.py", 'config.suffixes = [  # Acme\'s\n  ".ll",\n  ".cir",\n]\n')
        for name, tool in ("a.fir", "fir-opt"), ("b.cir", "cir-opt"), ("c.ll", "opt"), ("d.txt", "cir-opt"):
            self.project.write("in/" + name, f"// RUN: {tool} %s\n" + BROKEN)
        self.assertEqual([row["file"] for row in self.check("in")], ["in/a.fir", "in/b.cir"])

    def test_firrtl_is_neither_checked_nor_formatted(self):
        circuit = "circuit Top :\n  module Top :\n    input a : UInt<1>\n"
        texts = {"a.fir": circuit, "b.fir": "\ufeffFIRRTL version 4.0.0\n" + circuit, "c.fir": "\n; RUN: x\n" + circuit}
        for name, text in texts.items():
            self.project.write(name, text)
        self.assertEqual(self.check("."), [])
        self.assertEqual([row["message"][:14] for row in self.check(*texts)], ["this is FIRRTL"] * 3)
        for words in ["check", *texts], ["fmt", *texts], ["fmt", "."]:
            self.assertEqual(self.command(*words).returncode, 0)
        self.assertEqual({name: (self.project.folder / name).read_text() for name in texts}, texts)
        self.assertEqual(self.command("fmt", "-", input=circuit).stdout, circuit)

    def test_warnings_can_fail_it_and_codes_can_be_chosen(self):
        self.project.write("a.mlir", DEAD_CHECK)
        status = lambda *flags: self.command("check", *flags, ".").returncode
        self.assertEqual([status(), status("--fail-on=warning")], [0, 1])
        self.project.write("b.mlir", BROKEN)
        self.assertEqual([status(), status("--only=dead-directive,misspelled-directive")], [1, 0])
        self.assertIn("Did you mean 'verify'?", self.command("check", "--only=verfy", ".").stderr)

    def test_a_made_up_dialect_gets_no_note(self):
        self.project.write("a.mlir", '// RUN: mlir-opt -allow-unregistered-dialect %s\n"foo.a"() : () -> ()\nbar.b\n')
        (row,) = self.check("a.mlir")
        self.assertIn("'bar'", row["message"])

    def test_the_version_is_named_only_where_it_can_be_the_cause(self):
        for op, is_named in ("arith.constant 0 : f32", False), ("arith.constant 0.0 : f32\ngpu.barrier to [1]", True):
            self.project.write("a.mlir", f"%a = {op}\n")
            self.assertEqual("judges this" in self.command("check", "a.mlir").stdout, is_named, op)


class Causes(CommandTest):
    def test_a_space_in_the_path_of_a_test(self):
        self.project.write("a b.mlir", "// RUN: mlir-opt %s\n")
        self.assertIn("has a space", self.command("test", "a b.mlir").stdout)
        self.project.write("a b.mlir", '// RUN: mlir-opt "%s"\n')
        self.assertEqual(self.command("test", "a b.mlir").returncode, 0)

    def test_a_test_that_prints_without_end(self):
        self.project.write("a.mlir", "// RUN: yes\n")
        self.assertIn("prints more than", self.command("test", "a.mlir").stdout)

    def test_records_that_include_each_other(self):
        self.project.write("A.td", 'include "B.td"\n')
        self.project.write("B.td", 'include "A.td"\n')
        self.assertIn("includes itself", self.command("check", "A.td").stdout)

    def test_weights_that_were_elided(self):
        constant = "%w = arith.constant dense_resource<__elided__> : tensor<4xf32>"
        self.project.write("a.mlir", f"func.func @f() -> tensor<4xf32> {{\n{constant}\nreturn %w : tensor<4xf32>\n}}")
        self.assertIn("without eliding", self.command("run", "a.mlir").stderr)

    def test_a_program_that_sleeps(self):
        call = "%r = call @pause() : () -> i32"
        self.project.write("a.mlir", f"func.func private @pause() -> i32\nfunc.func @f() {{\n{call}\nreturn\n}}")
        self.assertIn("still running", self.command("run", "--time-limit=1", "a.mlir").stderr)

    def test_a_python_that_is_too_old(self):
        self.project.write("old/sitecustomize.py", "import sys\nsys.version_info = (3, 6, 8)\n")
        self.project.write("a.mlir", "// RUN: true\n")
        run = self.command("test", "a.mlir", env={**os.environ, "PYTHONPATH": str(self.project.folder / "old")})
        self.assertIn("needs Python 3.8", run.stdout)
