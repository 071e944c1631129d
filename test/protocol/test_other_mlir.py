"""A project that pins another MLIR is judged by that one's `.td` files. Here it is MLIR 19."""

import os
import subprocess
from pathlib import Path

from project import ProjectTest

INCLUDE = Path(os.environ["MLIRD_OTHER_MLIR"])
# Since then, the first two ops were removed, and the next two got another syntax.
OLD = """func.func @f(%x: f32, %i: i32, %m: memref<4xf32>, %a: vector<4xf16>, %c: vector<16xf32>) -> f32 {
  %v = vector.splat %x : vector<4xf32>
  %e = vector.extractelement %v[%i : i32] : vector<4xf32>
  %t = bufferization.to_tensor %m restrict : memref<4xf32>
  %d = amdgpu.mfma %a * %a + %c {m = 32 : i32, n = 32 : i32, k = 8 : i32, blocks = 1 : i32} blgp = none
      : vector<4xf16>, vector<4xf16>, vector<16xf32>
  %zero = arith.constant -0.0 : f32
  %same = arith.addf %e, %zero : f32
  return %same : f32
}
"""
MISTAKES = [
    ("%v[%i : i32]", "%v[%x : f32]"),
    ("splat %x : vector<4xf32>", "splat %x : vector<4xi32>"),
    ("%m restrict : memref<4xf32>", "%m restrict : memref<8xf32>"),
    ("m = 32 : i32, ", ""),
    ("addf %e", "addi %e"),
]


def first_line_blamed_by_mlir_19(text):
    said = subprocess.run(["mlir-opt-19"], input=text, capture_output=True, text=True).stderr
    return int(said.split(":")[1]) - 1 if said else None


class OtherMlir(ProjectTest):
    def test_without_its_files_mlir_22_judges(self):
        errors = self.open(OLD).errors()
        self.assertEqual([each["range"]["start"]["line"] for each in errors], [1, 2, 3, 4])
        self.assertIn("MLIR 22 judges this", errors[0]["message"])

    def test_verdicts_are_those_of_its_opt_tool(self):
        self.assertIsNone(first_line_blamed_by_mlir_19(OLD))
        document = self.open(OLD, tablegenIncludeDirs=[INCLUDE])
        self.assertEqual(document.errors(), [])
        for right, wrong in MISTAKES:
            with self.subTest(wrong):
                document.send(document.splice(0, len(document.text), OLD.replace(right, wrong)))
                lines = [each["start"]["line"] for each in document.error_ranges()]
                self.assertEqual(lines[:1], [first_line_blamed_by_mlir_19(document.text)])

    def test_a_copy_in_the_project_is_found_and_previewed_through(self):
        self.project.write(".git/HEAD", "")
        (self.project.folder / "third_party/llvm/mlir").mkdir(parents=True)
        (self.project.folder / "third_party/llvm/mlir/include").symlink_to(INCLUDE)
        document = self.open(OLD)
        self.assertEqual(document.errors(), [])
        after = document.preview("canonicalize")["after"]
        self.assertIn("%e = vector.extractelement %v[%i : i32] : vector<4xf32>", after)
        self.assertIn("return %e", after)
