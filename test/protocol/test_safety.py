"""What a folder's files can and cannot make mlird write or run."""

import ctypes
import errno
import json
import os
import struct
import subprocess
import threading

from client import SERVER
from project import SETTINGS, Project, ProjectTest

FUNCTION = "func.func @f(%a: i32) -> i32 {\n  return %a : i32\n}\n"
UNTIDY, TIDY = "module {\n      module {}\n}\n", "module {\n  module {}\n}\n"
KERNEL = 'gpu.module @k [#rocdl.target<chip = "gfx942">] {\n  llvm.func @a() { llvm.return }\n}\n'
STALE = "// RUN: mlir-opt %s | FileCheck %s\n// CHECK: return %{{.*}} : i64\n" + FUNCTION
NOBODY = 65534


def without_landlock():
    """Has the kernel answer Landlock's first call as an old one does. For a child, before it starts."""
    load_number, jump_if_equal, answer = 0x20, 0x15, 0x06
    fail, allow, create_ruleset = 0x50000, 0x7FFF0000, 444
    steps = [(load_number, 0, 0, 0), (jump_if_equal, 0, 1, create_ruleset)]
    steps += [(answer, 0, 0, fail | errno.ENOSYS), (answer, 0, 0, allow)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    prctl, no_new_privileges, set_seccomp, as_filter = ctypes.CDLL(None).prctl, 38, 22, 2
    assert prctl(no_new_privileges, 1, 0, 0, 0) == 0
    assert prctl(set_seccomp, as_filter, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0) == 0


class SafetyTest(ProjectTest):
    def setUp(self):
        # lit takes no space in a test's path.
        super().setUp(prefix="project-")

    def mlird(self, *arguments, **how):
        return subprocess.run([SERVER, *map(str, arguments)], capture_output=True, text=True, **how)

    def tool(self, name):
        """It leaves the file `ran`."""
        return self.project.script(name, "touch ran; cat")

    def has_run(self):
        return (self.project.folder / "ran").exists()

    def give_away(self, *names):
        self.assertEqual(os.geteuid(), 0, "this test must run as root, to give files to another user")
        for name in names:
            os.chown(self.project.folder / name, NOBODY, NOBODY)


class Passes(SafetyTest):
    def test_a_pass_that_writes_in_mlir_opt_is_denied_and_named(self):
        file, victim = self.project.write("a.mlir", FUNCTION), self.project.write("victim", "mine")
        pipeline = f"--pass-pipeline=builtin.module(snapshot-op-locations{{filename={victim}}})"
        self.project.write("with-tool/" + SETTINGS, '{"optTool": "mlir-opt"}')
        through_tool = self.project.write("with-tool/a.mlir", FUNCTION)
        for command in ["preview", file], ["preview", "--trust", through_tool], ["run", file], ["reduce", file]:
            result = self.mlird(*command, pipeline)
            self.assertEqual(victim.read_text(), "mine", command)
            if command[0] != "reduce":
                self.assertIn("may not write files", result.stderr)
        subprocess.run(["mlir-opt", pipeline, file], check=True, capture_output=True)
        self.assertIn("func.func", victim.read_text())

    def test_a_pass_may_use_its_scratch_folder(self):
        result = self.mlird("preview", "--pass-pipeline=snapshot-op-locations", self.project.write("a.mlir", FUNCTION))
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_pass_starts_no_program(self):
        self.tool("toolkit/llvm/bin/ld.lld")
        file = self.project.write("a.mlir", KERNEL)
        pipeline = f"--pass-pipeline=builtin.module(gpu-module-to-binary{{toolkit={self.project.folder}/toolkit}})"
        self.assertIn("or start programs", self.mlird("preview", "--trust", pipeline, file).stderr)
        self.assertFalse(self.has_run())
        subprocess.run(["mlir-opt", pipeline, file], capture_output=True)
        self.assertTrue(self.has_run())

    def test_a_module_is_compiled_as_in_mlir_opt(self):
        arguments = [
            "--pass-pipeline=builtin.module(gpu-module-to-binary{format=isa})",
            self.project.write("a.mlir", KERNEL),
        ]
        real = subprocess.run(["mlir-opt", *arguments], capture_output=True, text=True, check=True)
        self.assertEqual(self.mlird("preview", *arguments).stdout.split(), real.stdout.split())

    def test_without_landlock_a_files_pipeline_needs_trust(self):
        resource = '{-# external_resources: {mlir_reproducer: {pipeline: "builtin.module(cse)"}} #-}\n'
        file = self.project.write("a.mlir", FUNCTION + resource)

        def preview(*flags):
            return self.mlird("preview", *flags, file, preexec_fn=without_landlock)

        self.assertIn("needs a trusted workspace", preview("--reproducer").stderr)
        for flags in ["--reproducer", "--trust"], ["--pass-pipeline=cse"], ["--canonicalize"]:
            self.assertEqual(preview(*flags).returncode, 0, flags)


class Roots(SafetyTest):
    def setUp(self):
        super().setUp()
        self.project.write("mine/.git/HEAD", "")
        self.file = self.project.write("mine/a.mlir", FUNCTION)

    def test_settings_above_the_root_run_nothing_and_say_so(self):
        self.project.configure(optTool=self.tool("tool"))
        self.assertIn("is outside", self.mlird("check", "--trust", self.file).stderr)
        client = self.connect(initializationOptions={"trusted": True}, rootUri=self.file.parent.as_uri())
        self.project.open(client, FUNCTION, "mine/a.mlir").diagnostics()
        self.assertIn("skipped tool", client.take_call("window/showMessage")["params"]["message"])
        self.assertFalse(self.has_run())

    def test_settings_in_the_root_may_name_a_tool_above_it(self):
        self.tool("tool")
        self.project.configure("mine", optTool="../tool")
        self.mlird("check", "--trust", self.file)
        self.assertTrue(self.has_run())

    def test_another_users_settings_and_tool_do_not_run(self):
        for theirs in "mine/tool", "mine/" + SETTINGS:
            self.project.configure("mine", optTool=self.tool("mine/tool"))
            self.give_away(theirs)
            self.assertIn("another user", self.mlird("check", "--trust", self.file).stderr)
            self.assertFalse(self.has_run())

    def test_a_file_outside_the_workspace_is_not_trusted(self):
        self.project.configure("theirs", optTool=self.tool("theirs/tool"))
        client = self.connect(initializationOptions={"trusted": True}, rootUri=self.file.parent.as_uri())
        document = self.project.open(client, "// RUN: ./tool\n" + FUNCTION, "theirs/a.mlir")
        document.diagnostics()
        self.assertIn("outside the trusted workspace", client.error("mlird/runTest", document.params())["message"])
        self.assertFalse(self.has_run())

    def test_a_build_outside_the_root_must_name_it(self):
        test = self.project.write("mine/t.mlir", "// RUN: acme-opt < %s\n")
        self.tool("build/bin/acme-opt")
        for source, is_used in ("/elsewhere", False), (self.file.parent, True):
            self.project.write("build/CMakeCache.txt", f"CMAKE_HOME_DIRECTORY:INTERNAL={source}\n")
            self.assertEqual(self.mlird("test", test).returncode == 0, is_used)
            self.assertEqual(self.has_run(), is_used)

    def test_another_users_build_is_not_used(self):
        test = self.project.write("mine/t.mlir", "// RUN: acme-opt < %s\n")
        self.tool("mine/build/bin/acme-opt")
        self.give_away("mine/build/bin/acme-opt")
        self.assertIn("'acme-opt' was not found", self.mlird("test", test).stdout)


class Writing(SafetyTest):
    def test_no_link_is_followed_out_of_the_folder(self):
        for command, text in (["fmt"], UNTIDY), (["test", "--update"], STALE):
            for name, target in ("out.mlir", "home/a.mlir"), ("script.mlir", "folder/script.py"):
                target = self.project.write(target, text)
                (link := self.project.folder / "folder" / name).parent.mkdir(exist_ok=True)
                link.unlink(missing_ok=True)
                link.symlink_to(target)
                result = self.mlird(*command, link.parent)
                self.assertIn(f"it is a link to {target}", result.stdout + result.stderr)
                self.assertEqual(target.read_text(), text)

    def test_the_tool_is_not_written_through_a_link(self):
        home = Project()
        self.addCleanup(home.close)
        target = home.write("other.json", "{}")
        (self.project.folder / SETTINGS).symlink_to(target)
        self.tool("build/bin/acme-opt")
        document = self.open("// RUN: acme-opt %s\n")
        error = self.client.error(
            "workspace/executeCommand", {"command": "mlird.useTool", "arguments": [document.params()]}
        )
        self.assertIn("it is a link", error["message"])
        self.assertEqual(json.loads(target.read_text()), {})

    def test_a_save_during_an_update_is_kept(self):
        file = self.project.write("a.mlir", "// RUN: echo '// saved' >> %S/a.mlir\n" + STALE)
        self.assertIn("it has changed meanwhile", self.mlird("test", "--update", file).stdout)
        self.assertIn("i64", file.read_text())

    def test_a_save_during_fmt_is_kept(self):
        # fmt reads the old text from a pipe, which is replaced by a file before it ends.
        os.mkfifo(file := self.project.folder / "a.mlir")

        def save():
            with open(file, "w") as pipe:
                pipe.write(UNTIDY)
                self.project.write("a.mlir", "// saved\n")

        saving = threading.Thread(target=save)
        saving.start()
        self.assertIn("it has changed meanwhile", self.mlird("fmt", file).stderr)
        saving.join()
        self.assertEqual(file.read_text(), "// saved\n")

    def test_odd_folder_names(self):
        file = self.project.write("100%/a.mlir", UNTIDY)
        self.mlird("fmt", file)
        self.assertEqual(file.read_text(), TIDY)
        test = self.project.write("a.mlir", STALE)
        (temporary := self.project.folder / "my 100% temp").mkdir()
        result = self.mlird("test", "--update", test, env={**os.environ, "TMPDIR": str(temporary)})
        self.assertEqual(result.returncode, 0, result.stdout)
