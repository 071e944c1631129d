"""Which suite a lit test gets, and whether it may run. Where lit has a verdict, `mlird test` must have the same."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from project import Project, ProjectTest

IDENTITY = "func.func @f(%a: i32) -> i32 { return %a : i32 }\n"
CHECKED = "// RUN: mlir-opt %s -o %t\n// RUN: FileCheck %s < %t\n// CHECK: return {{.*}} : i32\n" + IDENTITY
STALE = CHECKED.replace("}} : i32", "}} : i64")
PASSES, FAILS = "// RUN: true\n", "// RUN: false\n"
SUITE = """import lit.formats
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_source_root = os.path.dirname(__file__)
"""
LABELS = {"PASS": "PASS", "XFAIL": "PASS", "FAIL": "FAIL", "XPASS": "FAIL", "UNRESOLVED": "FAIL", "UNSUPPORTED": "SKIP"}
STRANGER = 54321


class SuiteTest(ProjectTest):
    def setUp(self):
        # lit does not quote a test's path.
        super().setUp(prefix="project")

    def write(self, files):
        for name, text in files.items():
            self.project.write(name, text)

    def build(self, folder, statements="", suite="test"):
        """A CMake build of the project, whose site configuration runs the statements and then loads the suite's."""
        top = self.project.folder
        self.project.write(f"{folder}/CMakeCache.txt", f"CMAKE_HOME_DIRECTORY:INTERNAL={top}\n")
        load = f"lit_config.load_config(config, '{top}/{suite}/lit.cfg.py')\n"
        site = f"config.test_exec_root = os.path.dirname(__file__)\n{statements}\n{load}"
        return self.project.write(f"{folder}/test/lit.site.cfg.py", site)

    def mlird(self, *arguments, **environment):
        command = [os.environ["MLIRD"], "test", *arguments]
        environment = {**os.environ, **environment}
        return subprocess.run(command, cwd=self.project.folder, env=environment, capture_output=True, text=True)

    def verdicts(self):
        found = re.findall(r"^\[\d+/\d+\] ([A-Z ]+) test/([^:\n]+)", self.mlird("test").stdout, re.MULTILINE)
        return {name: label for label, name in found}

    def lits_verdicts(self, folder="test"):
        """None if lit stops before it runs a test."""
        with tempfile.TemporaryDirectory() as scratch:
            report = Path(scratch, "report.json")
            subprocess.run(["lit", "-j1", "-o", report, folder], cwd=self.project.folder, capture_output=True)
            if not report.exists():
                return None
            tests = json.loads(report.read_text())["tests"]
        return {test["name"].partition(" :: ")[2]: LABELS[test["code"]] for test in tests}

    def check_verdicts(self, expected, lits_folder="test"):
        self.assertEqual(self.verdicts(), expected)
        self.assertEqual(self.lits_verdicts(lits_folder), expected)

    def check_refused(self, reason):
        result = self.mlird("test")
        self.assertRegex(result.stdout, f"CANNOT RUN test/a.mlir: .*{reason}")
        self.assertEqual(result.returncode, 1)


class Aborts(SuiteTest):
    OWN_FAULTS = [
        ("lit_config.fatal('no licence')", "no licence"),
        ("lit_config.error('no licence')", "no licence"),
        ("sys.exit(3)", "status 3"),
        ("sys.exit(0)", "status 0"),
        ("raise RuntimeError('no licence')", "RuntimeError: no licence"),
        ("import acme_absent", "acme_absent"),
        ("print(misspelt)", "NameError"),
        ("os.misspelt()", "AttributeError"),
        ("os.environ['ACME_ABSENT']", "KeyError"),
        ("config.substitutions.append(('%x', 1 / 0))", "ZeroDivisionError"),
        ("if if", "SyntaxError"),
    ]

    def test_a_configuration_that_stops_is_refused(self):
        for statement, message in self.OWN_FAULTS:
            with self.subTest(statement):
                self.write({"test/lit.cfg.py": f"{SUITE}{statement}\n", "test/a.mlir": PASSES})
                self.check_refused(f"test/lit.cfg.py:5: .*{message}")
                self.assertIsNone(self.lits_verdicts())

    def test_a_missing_build_does_not_excuse_it(self):
        skipped = "config.substitutions.append(('%tools', config.llvm_tools_dir))\n"
        for statement, message in self.OWN_FAULTS:
            with self.subTest(statement):
                self.write({"test/lit.cfg.py": f"{SUITE}{skipped}{statement}\n", "test/a.mlir": PASSES})
                self.check_refused(f"test/lit.cfg.py:6: .*{message}")

    def test_so_is_a_local_or_a_loaded_one(self):
        self.write({"test/lit.cfg.py": SUITE, "test/lit.local.cfg": "\nsys.exit(1)\n", "test/a.mlir": PASSES})
        self.check_refused("test/lit.local.cfg:2: ")
        self.assertIsNone(self.lits_verdicts())
        load = (
            "try:\n  lit_config.load_config(config, config.test_source_root + '/more.py')\nexcept Exception:\n  pass\n"
        )
        self.write({"test/lit.local.cfg": load, "test/more.py": "def check():\n  assert False\ncheck()\n"})
        self.check_refused("test/more.py:2: AssertionError")
        self.assertIsNone(self.lits_verdicts())

    def test_a_bare_exit_only_ends_the_file(self):
        self.write({"test/lit.cfg.py": f"{SUITE}sys.exit()\nconfig.unsupported = True\n", "test/a.mlir": PASSES})
        self.check_verdicts({"a.mlir": "PASS"})

    def test_nothing_is_skipped_in_a_built_suite(self):
        self.write({"test/lit.cfg.py": f"{SUITE}config.acme_target\n", "test/a.mlir": PASSES})
        for statements, place in [("", "test/lit.cfg.py:5"), ("lit_config.fatal('stale')", "lit.site.cfg.py:2")]:
            with self.subTest(place):
                self.build("build", statements)
                self.check_refused(f"{place}: ")
                self.assertIsNone(self.lits_verdicts("build/test"))

    def test_what_follows_from_a_missing_build_is_skipped(self):
        for statements in [
            "folders = [config.llvm_tools_dir]\nprint(folders)",
            "folders = [config.llvm_tools_dir]\ndef first():\n  return folders[0]\nfirst()",
            "tool = None\nif config.acme_gpu:\n  tool = 'gpu'\nif not tool:\n  lit_config.fatal('no tool')",
            "config.test_exec_root = config.acme_obj_root\nos.path.join(config.test_exec_root, 'logs')",
            "config.environment['ACME'] = config.acme_obj_root\nconfig.environment['ACME']",
            "sys.path.append(config.acme_obj_root)\nimport acme_bindings\nacme_bindings.start()",
            "from lit.llvm import llvm_config\nllvm_config.use_default_substitutions()",
            "runfiles = os.environ['RUNFILES_DIR']\nprint(runfiles)",
            "lit_config.params['tools']",
        ]:
            with self.subTest(statements):
                last = "config.substitutions.append(('%last', 'true'))"
                self.write({"test/lit.cfg.py": f"{SUITE}{statements}\n{last}\n", "test/a.mlir": "// RUN: %last\n"})
                self.assertEqual(self.verdicts(), {"a.mlir": "PASS"})

    def test_a_value_that_a_build_may_change_is_not_guessed(self):
        flags = "flags = ''\nif config.acme_gpu:\n  flags = '-gpu'\nconfig.substitutions.append(('%flags', flags))\n"
        self.write({"test/lit.cfg.py": SUITE + flags, "test/a.mlir": "// RUN: true %flags\n"})
        self.check_refused("'%flags' depends on the project's build")
        self.write({"test/lit.cfg.py": "config.suffixes = config.acme_suffixes\n"})
        self.check_refused("which files are tests depends on the project's build")


class Discovery(SuiteTest):
    def test_a_local_configuration_at_the_root(self):
        local = "config.available_features.add('gpu')\n"
        self.write({"test/lit.cfg.py": SUITE, "test/lit.local.cfg": local})
        self.write({"test/a.mlir": f"{FAILS}// REQUIRES: gpu\n", "test/in/b.mlir": f"{FAILS}// UNSUPPORTED: gpu\n"})
        self.check_verdicts({"a.mlir": "FAIL", "in/b.mlir": "SKIP"})

    def test_a_suffix_of_several_parts(self):
        self.write({"test/lit.cfg.py": SUITE.replace(".mlir", ".test.mlir")})
        self.write({"test/a.test.mlir": FAILS, "test/input.mlir": FAILS})
        self.check_verdicts({"a.test.mlir": "FAIL"})

    def test_each_folder_has_its_own_excludes(self):
        self.write({"test/lit.cfg.py": f"{SUITE}config.excludes = ['Inputs', 'old.mlir']\n"})
        self.write({"test/in/lit.local.cfg": "config.excludes = ['in', 'data']\n"})
        self.write({"test/Inputs/lit.local.cfg": "config.excludes = []\n"})
        counted = ["a.mlir", "data/a.mlir", "in/a.mlir", "in/old.mlir", "in/Inputs/a.mlir"]
        others = ["old.mlir", "Inputs/a.mlir", "in/data/a.mlir", "in/in/a.mlir", "Output/a.mlir"]
        self.write({f"test/{name}": PASSES for name in counted + others})
        self.check_verdicts(dict.fromkeys(counted, "PASS"))

    def test_tests_in_another_folder_than_the_configuration(self):
        self.write({"test/lit.cfg.py": f"{SUITE}config.test_source_root += '/cases'\n"})
        self.write({"test/cases/a.mlir": PASSES, "test/b.mlir": FAILS})
        self.assertEqual(self.verdicts(), {"cases/a.mlir": "PASS"})
        self.assertEqual(self.lits_verdicts(), {"a.mlir": "PASS"})

    def test_a_broken_neighbour_does_not_stop_a_test(self):
        self.write({"test/lit.cfg.py": SUITE, "test/in/a.mlir": PASSES})
        self.write({"test/Unit/lit.cfg.py": "sys.exit(1)\n", "test/other/lit.local.cfg": "sys.exit(1)\n"})
        self.assertEqual(self.verdicts(), {"in/a.mlir": "PASS"})
        self.assertEqual(self.lits_verdicts("test/in"), {"in/a.mlir": "PASS"})

    def test_a_suite_imports_its_own_modules(self):
        driver = Path(__file__).parents[2] / "server/engine/lit/driver"
        names = {"configuration", "mirror"} | {each.stem for each in driver.rglob("[a-z]*.py")}
        self.write({f"test/{name}.py": "TOOL = 'true'\n" for name in names})
        imports = "".join(f"import {name}\nconfig.substitutions.append(('%do', {name}.TOOL))\n" for name in names)
        for add in ["insert(0, ", "append("]:
            with self.subTest(add):
                suite = f"{SUITE}sys.path.{add}config.test_source_root)\n{imports}"
                self.write({"test/lit.cfg.py": suite, "test/a.mlir": "// RUN: %do\n"})
                self.check_verdicts({"a.mlir": "PASS"})

    def test_a_build_in_out_build(self):
        self.write({"test/lit.cfg.py": f"{SUITE}config.substitutions.append(('%do', config.acme_tool))\n"})
        self.write({"test/a.mlir": "// RUN: %do\n"})
        self.build("out/build/debug", "config.acme_tool = 'false'")
        self.check_verdicts({"a.mlir": "FAIL"}, "out/build/debug/test")

    def test_another_suite_of_the_build_is_passed_over(self):
        self.write({"test/lit.cfg.py": f"{SUITE}config.substitutions.append(('%do', config.acme_tool))\n"})
        self.write({"test/a.mlir": "// RUN: %do\n", "llvm/test/lit.cfg.py": "sys.exit(1)\n"})
        self.build("build", suite="llvm/test")
        self.build("build/tools/abc", "sys.exit(1)", suite="abc/test")
        self.build("build/tools/acme", "config.acme_tool = 'true'")
        self.check_verdicts({"a.mlir": "PASS"}, "build/tools/acme/test")


class Trust(SuiteTest):
    def setUp(self):
        super().setUp()
        self.mark = self.project.folder / "ran"
        self.marking = f"open('{self.mark}', 'w').close()\n"

    def tearDown(self):
        self.assertFalse(self.mark.exists(), "a configuration ran that is not trusted")

    def give_away(self, path):
        self.assertEqual(os.geteuid(), 0, "this test makes a file of another user, so it must run as root")
        os.chown(path, STRANGER, STRANGER)

    def run_in_workspace(self, folder):
        root = self.project.folder / folder
        uri = self.project.write(root / "a.mlir", PASSES).as_uri()
        client = self.connect(initializationOptions={"trusted": True}, rootUri=root.as_uri())
        return client.request("mlird/runTest", {"textDocument": {"uri": uri}})

    def test_no_configuration_of_another_user_runs(self):
        load = "lit_config.load_config(config, config.test_source_root + '/more.py')\n"
        for name in ["lit.cfg.py", "lit.site.cfg", "lit.local.cfg", "more.py"]:
            with self.subTest(name):
                self.write({"test/lit.cfg.py": SUITE + load, "test/more.py": "", "test/a.mlir": PASSES})
                path = self.project.write(f"test/{name}", self.marking)
                self.give_away(path)
                self.check_refused(f"test/{name} belongs to another user")
                path.unlink()

    def test_nor_one_behind_a_link(self):
        self.write({"test/a.mlir": PASSES})
        self.give_away(self.project.write("theirs.py", self.marking))
        (self.project.folder / "test/lit.cfg.py").symlink_to("../theirs.py")
        self.check_refused("test/lit.cfg.py belongs to another user")

    def test_nor_one_in_a_build(self):
        self.write({"test/lit.cfg.py": SUITE, "test/a.mlir": PASSES})
        self.give_away(self.build("build", self.marking))
        self.check_refused("lit.site.cfg.py belongs to another user")

    def test_a_suite_above_the_root_is_refused(self):
        path = self.project.write("lit.cfg.py", self.marking)
        result = self.run_in_workspace("inner")
        self.assertEqual(result["status"], "refused")
        self.assertRegex(result["message"], f"{path}, .*open or trust {path.parent}$")

    def test_another_users_above_the_root_is_no_suite(self):
        self.give_away(self.project.write("lit.cfg.py", self.marking))
        self.assertEqual(self.run_in_workspace("inner")["status"], "passed")

    def test_a_build_above_the_root_must_name_the_project(self):
        self.write({"inner/test/lit.cfg.py": SUITE})
        self.build("build", self.marking, suite="inner/test")
        self.write({"build/CMakeCache.txt": "CMAKE_HOME_DIRECTORY:INTERNAL=/elsewhere\n"})
        self.assertEqual(self.run_in_workspace("inner/test")["status"], "passed")


class OddPaths(SuiteTest):
    def temporary_folders(self):
        for name in ["a b", "100%s%t", 'it\'s "$x" a:b*']:
            folder = tempfile.TemporaryDirectory(prefix=name)
            self.addCleanup(folder.cleanup)
            yield folder.name

    def test_update_works_with_any_temporary_folder(self):
        for folder in self.temporary_folders():
            # With no suite, bash runs the test; with this one, lit's own shell does.
            for suite in [{}, {"test/lit.cfg.py": SUITE}]:
                self.write({"test/a.mlir": STALE, **suite})
                self.assertIn("test/a.mlir:3:1: error: CHECK", self.mlird("test", TMPDIR=folder).stdout)
                self.assertEqual(self.mlird("--update", "test", TMPDIR=folder).returncode, 0)
                self.assertEqual((self.project.folder / "test/a.mlir").read_text(), CHECKED)
            (self.project.folder / "test/lit.cfg.py").unlink()

    def test_unsaved_text_runs_with_any_temporary_folder(self):
        path = self.project.write("a.mlir", FAILS)
        self.project.write("beside", "")
        for folder in self.temporary_folders():
            client = self.launch("env", f"TMPDIR={folder}", os.environ["MLIRD"])
            client.initialize(initializationOptions={"trusted": True}, rootUri=self.project.folder.as_uri())
            for uri, first in [(path.as_uri(), "cat %S/beside %{s:real}"), ("untitled:new", "touch %{t:real}")]:
                opened = {"uri": uri, "languageId": "mlir", "version": 1, "text": f"// RUN: {first}\n{STALE}"}
                client.notify("textDocument/didOpen", {"textDocument": opened})
                result = client.request("mlird/runTest", {"textDocument": {"uri": uri}})
                self.assertEqual([each["range"]["start"]["line"] for each in result["failures"]], [3])
                self.assertNotRegex(result["output"], "/proc/|/mirror/")

    def test_a_percent_sign_in_the_projects_name(self):
        # lit takes the `%t` of the second name, and the `%/t` of `100%/test`, for the temporary file.
        for name, verdict in [("50%off", "PASS"), ("a%then", "FAIL"), ("100%", "FAIL")]:
            with self.subTest(name):
                self.project = Project(prefix="project")
                self.addCleanup(self.project.close)
                self.project.folder /= name
                self.project.folder.mkdir()
                self.write({"test/lit.cfg.py": SUITE, "test/a.mlir": CHECKED})
                self.check_verdicts({"a.mlir": verdict})


class Survey(SuiteTest):
    def test_it_tells_a_test_that_must_not_be_updated(self):
        self.write({"test/lit.cfg.py": SUITE})
        for condition, verdict in [("XFAIL: *", "PASS"), ("REQUIRES: gpu", "SKIP")]:
            with self.subTest(condition):
                text = f"// {condition}\n{STALE}"
                self.write({"test/a.mlir": text})
                self.check_verdicts({"a.mlir": verdict})
                answer = self.survey(self.project.folder / "test/a.mlir")
                self.assertEqual(answer["expectedToFail"], verdict == "PASS")
                self.assertEqual(answer["code"] == "UNSUPPORTED", verdict == "SKIP")

    def survey(self, path):
        driver = Path(os.environ["MLIRD"]).parents[1] / "share/mlird/lit/run_test.py"
        with tempfile.TemporaryDirectory() as scratch:
            request = dict(path=str(path), scratch=scratch, unsaved="", named=True, line=0, survey=True)
            request.update(root=str(self.project.folder), owners=[os.geteuid()], builds=[])
            request.update(tool_folders=[], fallback_folders=[], opt_tool="")
            request.update(substitutions=[], features=[], filecheck_options="")
            subprocess.run([sys.executable, "-B", driver], input=json.dumps(request), text=True, check=True)
            return json.loads(Path(scratch, "result.json").read_text())
