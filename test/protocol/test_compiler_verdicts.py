"""A compiler that stops at its first error finds them all, and is asked only about what has changed."""

import json
import os
import random
import subprocess

from client import SERVER, eventually
from lane import TABLEGEN, TOOL
from project import ProjectTest

# Each line that ends in `// wrong` is a mistake, and no other line has one.
MISTAKES = {
    "of each kind, in a chain": """func.func @f(%v: f32) -> f32 {
  %a = lane.shuffle %v xor 64 : f32 // wrong
  %b = lane.shuffle %a xor 65 : f32 // wrong
  %c = lane.shuffle %b xr 1 : f32 // wrong
  %d = lane.shuffle %c xor 1 : f32
  %e = lane.shuffle %nothing xor 1 : f32 // wrong
  %f = lane.shufle %e xor 1 : f32 // wrong
  return %f : f32
}""",
    "with a type that the text does not show": """func.func @f() -> i32 {
  %id = lane.id 3 // wrong
  %a = lane.shuffle %id xor 1 : i32
  %b = lane.shuffle %a xor 64 : i32 // wrong
  return %id : i32
}""",
    "in a terminator, and in the blocks after it": """func.func @f(%v: f32) {
  cf.br ^next(%v : f16) // wrong
^next(%w: f32):
  %a = lane.shuffle %w xor 64 : f32 // wrong
  return
}""",
    "in a function that is called": """func.func @broken(%v: f23) { // wrong
  return
}
func.func @f(%v: f32) {
  call @broken(%v) : (f32) -> ()
  %a = lane.shuffle %v xor 64 : f32 // wrong
  return
}""",
    "in an alias": """!v = vector<4 f32> // wrong
func.func private @user(!v)
func.func @f(%v: f32) {
  %a = lane.shuffle %v xor 64 : f32 // wrong
  return
}""",
    "in an operand that a verifier looks at": """func.func @f(%m: memref<4xf32>, %v: f32) {
  affine.for %i = 0 to 4 {
    %j = affine.apply affine_map<(d0) -> (d0)>(%i, %i) // wrong
    %k = affine.apply affine_map<(d0) -> (d0 + 1)>(%j)
    %x = affine.load %m[%k] : memref<4xf32>
    %a = lane.shuffle %v xor 64 : f32 // wrong
  }
  return
}""",
    "in the one op of a body": """func.func @f(%v: f32, %c: i1) -> f32 {
  %r = scf.if %c -> f32 {
    scf.yield %v f32 // wrong
  } else {
    %a = lane.shuffle %v xor 64 : f32 // wrong
    scf.yield %a : f32
  }
  return %r : f32
}""",
}


def many_functions(count):
    body = "func.func @f{0}(%v: f32) -> f32 {{\n  %r = lane.shuffle %v xor 1 : f32\n  %s = func.call @f{1}(%r) : (f32) -> f32\n  return %s : f32\n}}\n"
    return "".join(body.format(index, (index + 1) % count) for index in range(count))


class EveryError(ProjectTest):
    def test_each_mistake_and_nothing_else(self):
        for kind, text in MISTAKES.items():
            with self.subTest(kind):
                wrong = [number for number, line in enumerate(text.split("\n")) if line.endswith("// wrong")]
                document = self.open(text, optTool=TOOL)
                document.judge()
                document.replace("func.func", "func.func ")
                document.await_error_lines(*wrong)

    def test_our_errors_stay_where_it_cannot_look(self):
        text = "func.func @f(%v: f32 %w: f32) {\n  %a = arith.addi %v, %v : f32 3\n  return\n}\n"
        document = self.open(text, optTool=TOOL)
        self.assertEqual(document.judge()["reach"], "partial")
        document.replace("return", "return ")
        document.await_error_lines(0, 1)

    def test_a_chunk_that_crashes_it_spoils_no_other(self):
        self.project.script(
            "opt", f'text=$(cat); case "$text" in *@bomb*) kill -SEGV $$; esac; echo "$text" | "{TOOL}" "$@"'
        )
        chunks = ["func.func private @bomb()\n", MISTAKES["in an alias"]]
        found = self.open("// -----\n".join(chunks), optTool="opt").await_codes("tool-failure", "parse", "tool")
        self.assertEqual(found[0]["message"], "opt crashes (Segmentation fault) on this op")


class Edits(ProjectTest):
    def test_an_edit_in_a_body_sends_only_its_function(self):
        self.project.script("opt", f'tee -a given | "{TOOL}" "$@"')
        document = self.open(many_functions(300), optTool="opt")
        self.assertEqual(document.judge()["reach"], "full")
        given = self.project.folder / "given"
        given.write_text("")
        begin = document.text.index("xor 1", document.text.index("func.func @f150"))
        document.send(document.splice(begin, begin + 5, "xor 2"))
        eventually(lambda: "xor 2" in given.read_text())
        self.assertEqual(given.read_text().count("lane.shuffle"), 1)

    def test_the_verdict_comes_to_that_of_a_fresh_check(self):
        changes = [
            ("xor 1", "xor 64"),
            ("xor 64", "xor 1"),
            ("(%v: f32)", "(%v: f16)"),
            ("func.func @f", "func.func @g"),
        ]
        rng = random.Random(1)
        document = self.open(many_functions(200), optTool=TOOL)
        for old, new in changes * 2:
            begin = rng.choice([at for at in range(len(document.text)) if document.text.startswith(old, at)])
            document.send(document.splice(begin, begin + len(old), new))
            command = [SERVER, "check", "--trust", "--format=json", self.project.write("fresh.mlir", document.text)]
            rows = json.loads(subprocess.run(command, capture_output=True).stdout)
            document.await_error_lines(*{row["line"] - 1 for row in rows if row["severity"] == "error"})


class Knowledge(ProjectTest):
    TEXT = "func.func @f(%v: f32) {\n  %id = lane.id\n  %r = lane.shuffle %v xor 3 : f32\n  return\n}\n"

    def test_types_and_attributes_with_no_record(self):
        document = self.open(self.TEXT, optTool=TOOL)
        document.judge()
        self.assertIn("%id: i32", document.hover("%id"))
        self.assertIn("mask = 3 : i32", document.hover("lane.shuffle"))
        self.assertNotIn("does not know", document.hover("lane.id"))
        hints = document.ask("inlayHint", range=document.range(0, len(self.TEXT)))
        self.assertEqual([hint["label"] for hint in hints], [": i32"])
        document.replace("  return", "  %x = arith.addi %\n  return")
        items = document.ask("completion", position=document.range_of("addi %")["end"])["items"]
        self.assertIn("i32", str(next(item for item in items if item["label"] == "%id")))

    def test_who_judges(self):
        self.assertEqual(self.open("func.func private @f()\n").judge()["reach"], "full")
        for settings, label, reach in [
            ({"chip": "gfx942"}, "MLIR 22", "partial"),
            ({"tablegen": [TABLEGEN]}, "MLIR 22 + .td", "partial"),
            ({"optTool": TOOL}, "lane-opt", "full"),
        ]:
            judge = self.open(self.TEXT, **settings).judge()
            self.assertEqual((judge["label"], judge["reach"]), (label, reach))

    def test_a_tool_that_is_older_than_a_record(self):
        tool = self.project.script("opt", f'exec "{TOOL}" "$@"')
        os.utime(tool, (0, 1000))
        self.project.write("Lane.td", TABLEGEN.read_text())
        document = self.open(self.TEXT, optTool="opt")
        (note,) = document.await_codes("stale-compiler")
        self.assertIn("opt is older than Lane.td, which defines 'lane.id'", note["message"])
        os.utime(tool)
        document.await_codes()
