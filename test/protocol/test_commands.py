"""The commands that mlird hands over, run in a shell with the real tools."""

import os
import subprocess

from client import SERVER
from programs import CRASHES_INLINER
from project import ProjectTest

MATMUL = """func.func @mm(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
"""
TANH = """func.func @act(%x: tensor<4xf32>) -> tensor<4xf32> {
  %t = tosa.tanh %x : (tensor<4xf32>) -> tensor<4xf32>
  return %t : tensor<4xf32>
}
"""


def shell(command):
    return subprocess.run(["bash", "-c", command], capture_output=True, text=True)


class Commands(ProjectTest):
    def test_a_lowering_is_repeated(self):
        for text in MATMUL, MATMUL + TANH, MATMUL + "// -----\n" + TANH:
            file = self.project.write("test.mlir", text)
            document = self.open(text)
            for place in {}, {"range": document.range_of("func.func")}:
                preview = document.preview("lower", **place)
                self.assertIn("has run it", preview["trial"])
                self.assertIn("llvm.func @mm", shell(preview["command"]).stdout)
                tool = preview["runLine"].removeprefix("// RUN:").partition("| FileCheck")[0]
                lowered = shell(tool.replace("%s", f"'{file}'")).stdout
                self.assertEqual(
                    lowered.count("llvm.func @mm") + lowered.count("llvm.func @act"), text.count("func.func")
                )

    def test_unsaved_text_is_in_the_command(self):
        self.project.write("test.mlir", TANH)
        self.assertIn("llvm.func @mm", shell(self.open(MATMUL).preview("lower")["command"]).stdout)

    def test_bytecode_is_named(self):
        file = self.project.folder / "a.mlirbc"
        subprocess.run(["mlir-opt", "--emit-bytecode", "-o", file], input=MATMUL.encode(), check=True)
        notes = subprocess.run([SERVER, "preview", "--lower", file], capture_output=True, text=True).stderr
        command = notes.splitlines()[0].removeprefix("note: ")
        self.assertIn("a.mlirbc", command)
        self.assertIn("llvm.func @mm", shell(command).stdout)

    def reduce(self, **how):
        command = [SERVER, "reduce", "--pass-pipeline=inline", self.project.write("a.mlir", CRASHES_INLINER)]
        verdict, _, command = subprocess.run(command, capture_output=True, text=True, **how).stderr.partition("\n")
        return verdict, command

    def test_a_reduced_crash_is_said_to_repeat_only_if_it_does(self):
        verdict, command = self.reduce()
        self.assertIn("in the same way", verdict)
        self.assertNotEqual(shell(command).returncode, 0)
        self.project.write("mlir-opt-22", "#!/bin/sh\nexit 0\n", 0o755)
        self.assertIn("does not fail on it", self.reduce(env={**os.environ, "PATH": str(self.project.folder)})[0])

    def test_without_the_tool_a_command_is_untried(self):
        self.assertIn("It is untried", self.reduce(env={**os.environ, "PATH": str(self.project.folder)})[0])

    def test_a_runs_error_goes_with_its_values(self):
        document = self.open("func.func @f(%a: i32) -> i32 {\n  %b = arith.divsi %a, %a : i32\n  return %b : i32\n}\n")
        self.client.request("mlird/run", document.params(position=document.position(0), arguments=["0"]))
        document.await_codes("run-failure")
        self.client.notify("mlird/endRun", document.params())
        document.await_codes()
