"""Previews, edits, lowering and runs through a project's compiler."""

import os
import subprocess
from pathlib import Path

from lane import SUM, TOOL
from project import ProjectTest

RESOLVES = {
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {}}, "resolveSupport": {"properties": ["edit"]}}
    }
}
SHUFFLES = """#same = affine_map<(d0) -> (d0 + 1)>
func.func @f(%own: f32, %i: index, %c: i1) -> (f32, f32, index) {
  %near = lane.shuffle %own xor 1 : f32
  // Across the pair.
  %far = lane.shuffle %near xor 2 : f32
  %still = lane.shuffle %own xor 0 : f32
  %low, %high = arith.mului_extended %i, %i : index
  %next = affine.apply #same(%high)
  cf.cond_br %c, ^done(%far : f32), ^other
^other:
  call @g() : () -> ()
  cf.br ^done(%own : f32)
^done(%picked: f32):
  return %picked, %still, %next : f32, f32, index
}
func.func private @g()
"""
CONFLICT = """func.func @f(%t: tensor<4xf32>, %n: index, %x: f32) -> tensor<4xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%old = %t) -> tensor<4xf32> {
    %new = tensor.insert %x into %old[%i] : tensor<4xf32>
    %stale = tensor.extract %old[%i] : tensor<4xf32>
    vector.print %stale : f32
    scf.yield %new : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
"""


class Previews(ProjectTest):
    def test_names_and_origins(self):
        document = self.open(SHUFFLES, optTool=TOOL)
        result = document.preview("canonicalize", range=document.range_of("func.func"))
        written = [line for line in SHUFFLES.splitlines()[1:-1] if "//" not in line]
        self.assertEqual(result["before"].splitlines(), written)
        line = result["after"].splitlines().index("  %far = lane.shuffle %own xor 3 : f32")
        self.assertIn([line, document.line_of("%far")], result["origins"])
        self.assertIn("line 5: 'lane.shuffle' is rewritten by its canonicalize method", result["notes"])

    def test_origins_last_through_steps(self):
        document = self.open(SHUFFLES, optTool=TOOL)
        steps = document.preview("pipeline", pipeline="canonicalize,lane-split-shuffles", steps=True)["steps"]
        lines = steps[1]["after"].splitlines()
        shuffles = [(lines[line].split()[0], source) for line, source in steps[1]["origins"] if "xor" in lines[line]]
        self.assertEqual([source for _, source in shuffles], [document.line_of("%far")] * 2)
        self.assertEqual(shuffles[1][0], "%far")

    def test_one_op_is_applied_and_the_others_stay(self):
        document = self.open(SHUFFLES, RESOLVES, optTool=TOOL)
        document.await_codes()
        after = document.apply("Canonicalize this op", "lane.shuffle %near")
        merged = SHUFFLES.replace("%near xor 2", "%own xor 3").replace("  %near = lane.shuffle %own xor 1 : f32\n", "")
        self.assertEqual(after, merged)
        folded = SHUFFLES.replace("  %still = lane.shuffle %own xor 0 : f32\n", "").replace("%still", "%own")
        self.assertEqual(document.apply("Fold this op", "lane.shuffle %own xor 0"), folded)

    def test_one_call_is_inlined_into_a_private_function(self):
        twice = "  %again = call @add_partner(%sum) : (f32) -> f32\n  %half"
        document = self.open(SUM.replace("@sum_of", "private @sum_of").replace("  %half", twice), optTool=TOOL)
        after = document.preview("inline", range=document.range_of("call"))["after"]
        self.assertIn("%sum = arith.addf", after)
        self.assertIn("%again = call @add_partner(%sum)", after)
        self.assertIn("xor 2", after)

    def test_a_rebuild_is_told_from_the_last(self):
        self.project.script("opt", f'exec "{TOOL}" "$@"')
        document = self.open(SUM, optTool="opt")
        first = document.preview("fold")["build"]
        self.client.unclaimed.clear()
        self.project.script("opt", f'exec  "{TOOL}" "$@"')
        self.client.take_call("mlird/projectChanged")
        self.assertNotEqual(document.preview("fold")["build"], first)

    def test_a_conflict_names_its_read_and_write(self):
        for settings in ({"chip": "gfx942"}, {"optTool": TOOL}):
            document = self.open(CONFLICT, **settings)
            said = self.client.error(
                "mlird/preview", document.params(transform="pipeline", pipeline="one-shot-bufferize")
            )
            self.assertRegex(
                said["message"],
                "(?s)^line 6: .*line 3: 'tensor.insert' would overwrite %old.*line 4: but 'tensor.extract'",
            )

    def test_reduce_keeps_to_one_of_two_crashes(self):
        dump = "PLEASE submit a bug report\\n1 libc.so.6 0x7f0000000050\\n2 opt 0x5500000%s\\n"
        body = f"""text=$(cat); case "$*" in *cse*) case "$text" in
          *@first*) printf '{dump}' 0111 >&2; kill -SEGV $$;; *@second*) printf '{dump}' 0222 >&2; kill -SEGV $$;; esac; esac
          echo "$text" | "{TOOL}" "$@" """
        self.project.script("opt", body)
        document = self.open("func.func private @second()\nfunc.func private @first()\n", optTool="opt")
        test = self.client.request("mlird/reduce", document.params(transform="pipeline", pipeline="cse"))["test"]
        self.assertEqual(("@first" in test, "@second" in test), (True, False))


class Lowering(ProjectTest):
    """Through Flang's tool, whose dialects mlird does not have."""

    FORTRAN = "integer function tri(n)\n integer, value :: n\n tri = 0\n do i = 1, n\n  tri = tri + i\n end do\nend\n"

    def setUp(self):
        super().setUp()
        command = ["flang-22", "-fc1", "-emit-hlfir", "-o", "-", self.project.write("tri.f90", self.FORTRAN)]
        self.text = subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def run_function(self, document, **params):
        position = document.range_of("func.func")["start"]
        return self.client.request("mlird/run", document.params(position=position, arguments=["4"], **params))

    def test_its_passes_are_found_and_the_command_works(self):
        document = self.open(self.text, optTool="fir-opt")
        result = document.preview("lower")
        self.assertIn("llvm.func @_QPtri", result["after"])
        self.assertIn(document.line_of("arith.addi"), [source for _, source in result["origins"]])
        printed = subprocess.run(["sh", "-c", result["command"]], capture_output=True, text=True, check=True).stdout
        self.assertIn("llvm.func @_QPtri", printed)
        self.assertEqual(self.run_function(document)["results"], ["10"])

    def test_no_value_of_a_lowered_loop_is_taken_for_the_users(self):
        loop = """func.func @f(%n: index) -> i32 {
          %one = arith.constant 1 : index
          %start = arith.constant 100 : i32
          %sum = fir.do_loop %i = %one to %n step %one iter_args(%sofar = %start) -> (i32) {
            %k = fir.convert %i : (index) -> i32
            %more = arith.addi %sofar, %k : i32
            fir.result %more : i32
          }
          %heap = fir.allocmem !fir.array<?xf32>, %n
          fir.freemem %heap : !fir.heap<!fir.array<?xf32>>
          return %sum : i32
        }"""
        document = self.open(loop, optTool="fir-opt")
        run = self.client.request(
            "mlird/run", document.params(position=document.range_of("@f")["start"], arguments=["4"])
        )
        self.assertEqual(run["results"], ["110"], run)
        values = {value["name"]: value["label"] for value in run["values"]}
        self.assertEqual(values, {"%n": "4", "%k": "1, 2, 3, 4 ×4", "%more": "101, 103, 106, 110 ×4"})

    def test_a_pass_of_its_own_that_changes_the_outcome(self):
        faulty = (
            'case "$*" in *simplify-fir*) fir-opt "$@" | sed s/arith.addi/arith.subi/;; *) exec fir-opt "$@";; esac'
        )
        self.project.script("opt", faulty)
        lead = "convert-hlfir-to-fir,cfg-conversion,cg-rewrite,fir-to-llvm-ir"
        document = self.open(self.text, optTool="opt", pipelines={"all the way": lead})
        steps = self.run_function(document, pipeline="canonicalize,simplify-fir-operations")["steps"]
        self.assertEqual([step["verdict"] for step in steps], ["same", "differs"])


class Bindings(ProjectTest):
    JAX = Path(os.environ["MLIRD_JAX"])
    MODULE = """sdy.mesh @mesh = <["x"=2]>
func.func @main(%a: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %t = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %s = sdy.sharding_constraint %t <@mesh, [{}, {"x"}]> : tensor<3x2xf32>
  %r = call @twice(%s) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
func.func private @twice(%a: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %sum = stablehlo.add %a, %a : tensor<3x2xf32>
  return %sum : tensor<3x2xf32>
}
"""

    def test_the_main_job(self):
        document = self.open(self.MODULE, RESOLVES, python=self.JAX / "bin/python")
        self.assertEqual((document.judge()["label"], document.judge()["reach"]), ("jaxlib", "full"))
        self.assertIn("%r = stablehlo.add %s, %s", document.apply("Inline this call", "call @"))
        document.replace("%sum = stablehlo.add", "%sum = stablehlo.and")
        document.replace('{"x"}]>', '{"y"}]>')
        document.await_error_lines(3, 8)
        # Its users are not blamed for a broken symbol.
        document.replace('["x"=2]', '["x" 2]')
        document.await_error_lines(0, 8)

    def test_a_dialect_that_they_lack_is_left_to_mlird(self):
        filled = "  %e = linalg.abs ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>\n  %t = "
        document = self.open(self.MODULE.replace("  %t = ", filled), python=self.JAX / "bin/python")
        self.assertEqual(document.judge()["reach"], "partial")
        document.replace("linalg.abs", "linalg.abss")
        document.await_error_lines(2)

    def test_they_need_trust(self):
        self.project.script("python", "touch ran")
        self.open(self.MODULE, trusted=False, python="python").await_codes("unknown-dialect", "unknown-dialect")
        self.assertFalse((self.project.folder / "ran").exists())

    def test_an_environment_in_the_root_is_offered(self):
        (self.project.folder / ".venv").symlink_to(self.JAX)
        document = self.open(self.MODULE, {"window": {"showMessage": {}}})
        question = self.client.take_call("window/showMessageRequest")
        self.client.send({"id": question["id"], "result": question["params"]["actions"][0]})
        document.await_codes()
        self.assertEqual((self.project.folder / ".mlird.json").read_text(), '{\n  "python": ".venv/bin/python"\n}\n')
