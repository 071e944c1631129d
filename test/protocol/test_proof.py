"""`mlird compare`, and the proofs of `run --pass-pipeline`."""

import itertools
import json
import random
import struct
import subprocess

from client import SERVER
from project import ProjectTest


def function(signature, *lines):
    return f"func.func @f{signature} {{\n" + "\n".join(lines) + "\n}\n"


class ProofTest(ProjectTest):
    def command(self, *words):
        return subprocess.run([SERVER, *words], capture_output=True, text=True, cwd=self.project.folder)

    def compare(self, before, after):
        paths = self.project.write("a.mlir", before), self.project.write("b.mlir", after)
        run = self.command("compare", "--format=json", *paths)
        rows = json.loads(run.stdout)
        self.assertEqual(run.returncode, any(row["verdict"] == "differs" for row in rows))
        return rows

    def assert_verdict(self, signature, before, after, verdict, part="", shared=""):
        (row,) = self.compare(shared + function(signature, before), shared + function(signature, after))
        self.assertEqual(row["verdict"], verdict, row)
        self.assertIn(part, row["detail"])


class Verdicts(ProofTest):
    def test_poison_may_go_and_may_not_come(self):
        plain, flagged = (f"%r = arith.addi %x, %x {flag} : i8\nreturn %r : i8" for flag in ("", "overflow<nsw>"))
        self.assert_verdict("(%x: i8) -> i8", flagged, plain, "proved", "for all inputs")
        self.assert_verdict("(%x: i8) -> i8", plain, flagged, "differs", "is now poison")

    def test_a_division_may_not_leave_its_branch(self):
        test = "%z = arith.constant 0 : i32\n%c = arith.cmpi ne, %y, %z : i32\n"
        divide = "%q = arith.divui %x, %y : i32\n"
        inside = f"%r = scf.if %c -> i32 {{ {divide} scf.yield %q : i32 }} else {{ scf.yield %z : i32 }}\n"
        hoisted = divide + "%r = arith.select %c, %q, %z : i32\n"
        bodies = (test + each + "return %r : i32" for each in (inside, hoisted))
        self.assert_verdict("(%x: i32, %y: i32) -> i32", *bodies, "differs", "divides by zero")

    def test_one_input_that_no_sample_has(self):
        square = "%k = arith.constant 40503 : i32\n%h = arith.muli %x, %k : i32\n%r = arith.cmpi eq, %h, %k0 : i32"
        before = f"%k0 = arith.constant 77 : i32\n{square}\nreturn %r : i1"
        wanted = struct.unpack("i", struct.pack("I", 77 * pow(40503, -1, 2**32) % 2**32))[0]
        after = "%r = arith.constant false\nreturn %r : i1"
        self.assert_verdict("(%x: i32) -> i1", before, after, "differs", f"%x = {wanted}\n")

    def test_a_zero_keeps_its_sign_unless_a_flag_gives_it_up(self):
        add = "%z = arith.constant 0.0 : f32\n%r = arith.addf %x, %z {} : f32\nreturn %r : f32".format
        self.assert_verdict("(%x: f32) -> f32", add(""), "return %x : f32", "differs", "%x = -0.0")
        self.assert_verdict("(%x: f32) -> f32", add("fastmath<nsz>"), "return %x : f32", "tested")

    def test_a_new_flag_is_not_proved(self):
        add = "%r = arith.addf %x, %x {} : f32\nreturn %r : f32".format
        self.assert_verdict("(%x: f32) -> f32", add(""), add("fastmath<reassoc>"), "tested")

    def test_the_bound_of_a_loop_is_stated(self):
        loop = """%c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 { scf.yield %a : i32 }
          return %r : i32"""
        self.assert_verdict("(%n: index, %x: i32) -> i32", loop, "return %x : i32", "proved", "more than 8 times")

    def test_an_affine_map_is_taken_not_to_overflow(self):
        third = "%r = affine.apply affine_map<(d)[s] -> ((d * s * 3) floordiv 3)>(%i)[%j]\nreturn %r : index"
        whole = "%r = arith.muli %i, %j : index\nreturn %r : index"
        paths = [
            self.project.write(f"{n}.mlir", function("(%i: index, %j: index) -> index", body))
            for n, body in enumerate((third, whole))
        ]
        self.assertEqual(self.command("compare", "--time-limit=1", *paths).returncode, 0)
        double = "%r = affine.apply affine_map<(d) -> (d * 2)>(%i)\nreturn %r : index"
        sum_ = "%r = arith.addi %i, %i : index\nreturn %r : index"
        self.assert_verdict("(%i: index) -> index", double, sum_, "proved", "within 32 bits")

    def test_sizes_that_do_not_fit_are_no_example(self):
        split = "tensor<?x?xi8> into tensor<?x2x?xi8>"
        there = f"%e = tensor.expand_shape %t [[0, 1], [2]] output_shape [%a, 2, %b] : {split}\n"
        back = "%r = tensor.collapse_shape %e [[0, 1], [2]] : tensor<?x2x?xi8> into tensor<?x?xi8>\n"
        signature, end = "(%t: tensor<?x?xi8>, %a: index, %b: index) -> tensor<?x?xi8>", "return {} : tensor<?x?xi8>"
        self.assert_verdict(signature, there + back + end.format("%r"), end.format("%t"), "tested")

    def test_a_dynamic_size_is_only_tested(self):
        same = "return %t : tensor<?xi8>"
        self.assert_verdict("(%t: tensor<?xi8>) -> tensor<?xi8>", same, same, "tested", "dynamic")

    def test_what_is_left_in_a_buffer_counts(self):
        store = "memref.store %x, %m[%i] : memref<4xi32>\n"
        signature = "(%m: memref<4xi32>, %i: index, %x: i32)"
        self.assert_verdict(signature, store * 2 + "return", store + "return", "proved")
        self.assert_verdict(signature, store + "return", "return", "differs", "%m is now")

    def test_a_call_or_an_assertion_may_not_go(self):
        callee = "func.func private @g(i1)\n"
        self.assert_verdict("(%x: i1)", "call @g(%x) : (i1) -> ()\nreturn", "return", "differs", "@g", callee)
        self.assert_verdict("(%x: i1)", 'cf.assert %x, "set"\nreturn', "return", "differs", "assertion")

    def test_a_pure_op_of_a_project_is_an_unknown_function(self):
        self.project.write(".git/HEAD", "")
        self.project.write(
            "Kiln.td",
            """include "mlir/IR/OpBase.td"
            include "mlir/Interfaces/SideEffectInterfaces.td"
            def Kiln : Dialect { let name = "kiln"; }
            def FireOp : Op<Kiln, "fire", [Pure]> {
              let arguments = (ins I32:$clay);
              let results = (outs I32:$pot);
              let assemblyFormat = "$clay attr-dict";
            }""",
        )
        once = "%r = kiln.fire %x\nreturn %r : i32"
        padded = "%y = arith.ori %x, %x : i32\n" + once.replace("%x", "%y")
        self.assert_verdict("(%x: i32) -> i32", padded, once, "proved")
        self.assert_verdict("(%x: i32) -> i32", once, "return %x : i32", "unknown", "kiln.fire")

    def test_a_function_that_is_missing_or_wrong(self):
        for other in function("()", "return").replace("@f", "@g"), function("()", "return %x : i32"):
            self.assertEqual(self.compare(function("()", "return"), other)[0]["verdict"], "unknown")


class Passes(ProofTest):
    def run_passes(self, text, *more):
        run = self.command("run", "--pass-pipeline=canonicalize", *more, self.project.write("a.mlir", text))
        return run.returncode, run.stderr

    def test_the_rewrite_at_fault_is_named(self):
        # llvm-project's issue 140328.
        add = "%{} = arith.addi %{}, %k overflow<nsw> : i8".format
        text = function("(%x: i8) -> i8", "%k = arith.constant 70 : i8", add("y", "x"), add("z", "y"), "return %z : i8")
        status, notes = self.run_passes(text)
        self.assertEqual(status, 1)
        self.assertIn("is now poison", notes)
        self.assertRegex(notes, "the step at fault: 'arith.addi' is rewritten by .*AddIAddConstant")

    def test_poison_before_a_pass_blames_nobody(self):
        product = "%m = arith.muli %a, %b overflow<nsw, nuw> : i32\n%r = arith.divui %m, %b : i32"
        self.assertEqual(self.run_passes(function("(%a: i32, %b: i32) -> i32", product, "return %r : i32"))[0], 0)

    def test_infinities_and_nan_are_words(self):
        path = self.project.write(
            "a.mlir", function("(%x: vector<3xf32>) -> vector<3xf32>", "return %x : vector<3xf32>")
        )
        run = self.command("run", "--arg=[inf, -inf, NaN]", path)
        self.assertEqual(run.stdout, "[0x7F800000, 0xFF800000, 0x7FC00000]\n")


INTEGER_OPS = """addi subi muli andi ori xori shli shrsi shrui maxsi minsi maxui minui divsi divui ceildivsi ceildivui
    floordivsi remsi remui""".split()
FLOAT_EDGES = [0x0, 0x80000000, 0x1, 0x3F000000, 0xBF000000, 0x3F800000, 0x40200000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000]


class Meanings(ProofTest):
    """Each op must mean just what its machine code computes: on all pairs of i4, and on floats of all kinds."""

    def assert_as_executed(self, op, element, rows, result=None, casts=False):
        given, made = (f"vector<{len(rows)}x{each}>" for each in (element, result or element))
        lists = ["[" + ", ".join(column) + "]" for column in zip(*rows)]
        names = [f"%x{index}" for index in range(len(lists))]
        head, _, flags = op.partition(" | ")
        body = f"%r = {head} {', '.join(names)} {flags} : {given} {'to ' + made if casts else ''}\nreturn %r : {made}"
        native = function("(" + ", ".join(f"{name}: {given}" for name in names) + f") -> {made}", body)
        run = self.command("run", *("--arg=" + each for each in lists), self.project.write("op.mlir", native))
        self.assertEqual(run.returncode, 0, run.stderr)
        constants = [f"{name} = arith.constant dense<{each}> : {given}" for name, each in zip(names, lists)]
        meant = function(f"() -> {made}", *constants, body)
        lanes = [f"%r0 = ub.poison : {made}"]
        for lane, value in enumerate(run.stdout.strip("[]\n").split(", ")):
            typed = value if value in ("true", "false") else f"{value} : {result or element}"
            lanes.append(
                f"%v{lane} = " + (f"ub.poison : {result or element}" if value == "undef" else f"arith.constant {typed}")
            )
            lanes.append(f"%r{lane + 1} = vector.insert %v{lane}, %r{lane}[{lane}] : {result or element} into {made}")
        executed = function(f"() -> {made}", *lanes, f"return %r{len(rows)} : {made}")
        both_ways = self.compare(meant + executed.replace("@f", "@g"), executed + meant.replace("@f", "@g"))
        # A run shows a flagged shift that overflows as a number, so it cannot vouch for that poison.
        for row in both_ways[:1] if op.startswith("arith.shli |") else both_ways:
            self.assertEqual((row["verdict"], row["detail"]), ("proved", "for all inputs"), op)

    def test_integers(self):
        pairs = list(itertools.product(range(-8, 8), repeat=2))
        for op in INTEGER_OPS:
            divides = "div" in op or "rem" in op
            rows = [(str(a), str(b)) for a, b in pairs if not (divides and (b == 0 or (a, b) == (-8, -1)))]
            self.assert_as_executed("arith." + op, "i4", rows)
        rows = [(str(a), str(b)) for a, b in pairs]
        for op, flag in itertools.product(("addi", "subi", "muli", "shli"), ("nsw", "nuw")):
            self.assert_as_executed(f"arith.{op} | overflow<{flag}>", "i4", rows)
        for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split():
            self.assert_as_executed(f"arith.cmpi {predicate},", "i4", rows, "i1")
        singles = [(str(a),) for a in range(-8, 8)]
        for op in "absi ctlz cttz ctpop".split():
            self.assert_as_executed("math." + op, "i4", singles)
        for op, to in ("extsi", "i8"), ("extui", "i8"), ("trunci", "i2"), ("sitofp", "f32"), ("uitofp", "f32"):
            self.assert_as_executed("arith." + op, "i4", singles, to, casts=True)

    def test_floats(self):
        chance = random.Random(1)
        words = [f"0x{bits:08X}" for bits in FLOAT_EDGES + [chance.getrandbits(32) for _ in range(4)]]
        rows = list(itertools.product(words, repeat=2))
        for op in "addf subf mulf divf maximumf minimumf".split():
            self.assert_as_executed("arith." + op, "f32", rows)
        for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split():
            self.assert_as_executed(f"arith.cmpf {predicate},", "f32", rows, "i1")
        singles = [(word,) for word in words]
        for op in "absf sqrt ceil floor trunc round roundeven".split():
            self.assert_as_executed("math." + op, "f32", singles)
        self.assert_as_executed("arith.extf", "f32", singles, "f64", casts=True)
        self.assert_as_executed("math.fma", "f32", [chance.choices(words, k=3) for _ in range(100)])


class Rewrites(ProjectTest):
    TEXT = function(
        "(%x: i32) -> i32",
        "  %zero = arith.constant 0 : i32",
        "  %one = arith.constant 1 : i32",
        "  %dead = arith.muli %x, %x : i32",
        "  %same = arith.addi %x, %zero : i32",
        "  %next = arith.addi %same, %one : i32",
        "  %last = arith.addi %next, %one : i32",
        "  return %last : i32",
    )

    def test_each_rewrite_is_a_step_and_they_end_in_the_whole(self):
        document = self.open(self.TEXT)
        preview = document.preview("canonicalize", steps=True, rewrites=True)
        names = [step["pass"] for step in preview["steps"]]
        self.assertEqual(names[:2], ["'arith.muli' is removed as dead code", "'arith.addi' folds"])
        self.assertIn("AddIAddConstant", names[2])
        self.assertNotIn("%dead", preview["steps"][0]["after"])
        self.assertIn("%same", preview["steps"][0]["after"])
        self.assertEqual(preview["after"], document.preview("canonicalize")["after"])

    def test_in_a_terminal(self):
        caller = "func.func @g(%x: i32) -> i32 {\n  %r = call @f(%x) : (i32) -> i32\n  return %r : i32\n}\n"
        path = self.project.write("a.mlir", caller + self.TEXT)
        command = [SERVER, "preview", "--inline", "--line=1", "--rewrites", path]
        self.assertIn(
            "step 1: the call to @f is inlined", subprocess.run(command, capture_output=True, text=True).stdout
        )
