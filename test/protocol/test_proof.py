"""Proofs: `mlird compare`, those of previews and of `run --pass-pipeline`; and single rewrites."""

import itertools
import json
import random
import struct
import subprocess

from client import SERVER
from lane import TOOL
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

    def test_a_loop_of_branches_is_bounded_too(self):
        loop = """%c0 = arith.constant 0 : i8
          %c1 = arith.constant 1 : i8
          cf.br ^head(%c0 : i8)
        ^head(%i: i8):
          %more = arith.cmpi ult, %i, %n : i8
          %next = arith.addi %i, %c1 : i8
          cf.cond_br %more, ^head(%next : i8), ^end
        ^end:
          return {} : i8""".format
        self.assert_verdict("(%n: i8) -> i8", loop("%i"), "return %n : i8", "proved", "more than 8 times in all")
        self.assert_verdict("(%n: i8) -> i8", loop("%next"), "return %n : i8", "differs")

    def test_other_ops_mean_what_they_are_lowered_to(self):
        shape = "tensor<2xi32>"
        signature = f"(%a: {shape}, %b: {shape}) -> {shape}"
        tosa = f"%r = tosa.sub %a, %b : ({shape}, {shape}) -> {shape}\nreturn %r : {shape}"
        arith = f"%r = arith.subi {{}} : {shape}\nreturn %r : {shape}".format
        self.assert_verdict(signature, tosa, arith("%a, %b"), "proved", "lowers its ops")
        self.assert_verdict(signature, tosa, arith("%b, %a"), "differs", "a lowering may be at fault")

    def test_parallel_loops_and_masks(self):
        store = "memref.store %x, %m[%i] : memref<2xi8>"
        signature = "(%m: memref<2xi8>, %x: i8)"
        serial = f"affine.for %i = 0 to 2 {{ {store} }}\nreturn"
        self.assert_verdict(signature, f"scf.forall (%i) in (2) {{ {store} }}\nreturn", serial, "proved")
        self.assert_verdict(signature, f"scf.forall (%i) in (1) {{ {store} }}\nreturn", serial, "differs")

    def test_a_race_is_undefined(self):
        body = "%v = memref.load %m[%i] : memref<3xi8>\n%j = affine.apply affine_map<(d) -> (d + {})>(%i)\nmemref.store %v, %m[%j] : memref<3xi8>".format
        for step, verdict, part in (0, "proved", ""), (1, "differs", "race"):
            loops = (
                f"{head} {{ {body(step)} }}\nreturn" for head in ("affine.for %i = 0 to 2", "scf.forall (%i) in (2)")
            )
            self.assert_verdict("(%m: memref<3xi8>)", *loops, verdict, part)

    def test_a_forall_puts_slices_together(self):
        loop = """%r = scf.forall (%i) in (2) shared_outs(%o = %u) -> tensor<2xi8> {{
            %s = tensor.extract_slice %t[%i] [1] [1] : tensor<2xi8> to tensor<1xi8>
            scf.forall.in_parallel {{ tensor.parallel_insert_slice %s into %o[{}] [1] [1] : tensor<1xi8> into tensor<2xi8> }}
          }}
          return %r : tensor<2xi8>""".format
        signature, copy = "(%t: tensor<2xi8>, %u: tensor<2xi8>) -> tensor<2xi8>", "return %t : tensor<2xi8>"
        self.assert_verdict(signature, copy, loop("%i"), "proved")
        self.assert_verdict(signature, copy, loop("0"), "differs", "race")

    def test_a_disjoint_index_is_promised_to_be_in_range(self):
        there_and_back = """%l = affine.linearize_index {} [%a, %b] by (4, 8) : index
          %r:2 = affine.delinearize_index %l into (4, 8) : index, index
          return %r#1 : index""".format
        signature = "(%a: index, %b: index) -> index"
        self.assert_verdict(signature, there_and_back("disjoint"), "return %b : index", "proved")
        self.assert_verdict(signature, there_and_back(""), "return %b : index", "differs")

    def test_a_function_with_no_body_may_use_a_global(self):
        shared = "memref.global @g : memref<i8> = dense<0>\nfunc.func private @e()\n"
        load, call = (
            "%m = memref.get_global @g : memref<i8>\n%r = memref.load %m[] : memref<i8>\n",
            "call @e() : () -> ()\n",
        )
        end = "return %r : i8"
        self.assert_verdict("() -> i8", load + call + end, call + load + end, "unknown", "may use @g", shared)
        texts = (each + function("() -> i8", load, end) for each in (shared, shared.replace("<0>", "<1>")))
        self.assertIn("starts with another value", self.compare(*texts)[0]["detail"])

    def test_the_stack_ends_with_its_function(self):
        make = "%m = memref.{}() : memref<i8>\nmemref.store %x, %m[] : memref<i8>\n".format
        returned, freed = "return %m : memref<i8>", "memref.dealloc %m : memref<i8>\nreturn"
        self.assert_verdict(
            "(%x: i8) -> memref<i8>", make("alloc") + returned, make("alloca") + returned, "differs", "freed"
        )
        self.assert_verdict("(%x: i8)", make("alloc") + freed, make("alloca") + freed, "differs", "not on the heap")

    def test_a_new_promise_is_not_proved(self):
        loose = "memref<2xi8, strided<[?]>>"
        load = "%r = memref.load {} : {}\nreturn %r : i8".format
        signature, plain = f"(%m: {loose}, %i: index) -> i8", load("%m[%i]", loose)
        cast = f"%n = memref.cast %m : {loose} to memref<2xi8>\n" + load("%n[%i]", "memref<2xi8>")
        self.assert_verdict(signature, plain, cast, "tested", "layout")
        self.assert_verdict(signature, cast, plain, "proved", "overlap")
        self.assert_verdict(signature, plain, load("%m[%i] {alignment = 64}", loose), "tested", "alignment")
        self.assert_verdict("(%m: memref<2xi8, strided<[0]>>)", "return", "return", "unknown", "overlap")

    def test_a_proof_says_that_unwritten_memory_counts_as_poison(self):
        before = "%t = tensor.empty() : tensor<i8>\n%e = tensor.extract %t[] : tensor<i8>\n%r = arith.andi %e, %x : i8"
        self.assert_verdict("(%x: i8) -> i8", before + "\nreturn %r : i8", "return %x : i8", "proved", "never written")

    def test_rounding_that_is_allowed_is_no_difference_and_a_nan_is(self):
        end = "\n%r = arith.divf %x, %y fastmath<nsz> : f32\nreturn %r : f32"
        add = "%z = arith.constant 0.0 : f32\n%y = arith.addf %w, %z fastmath<nsz> : f32"
        self.assert_verdict("(%x: f32, %w: f32) -> f32", add + end, end.replace("%y", "%w"), "unknown", "rounding")
        larger = "%r = arith.{} %x, %y : f32\nreturn %r : f32".format
        self.assert_verdict("(%x: f32, %y: f32) -> f32", larger("maxnumf"), larger("maximumf"), "differs", "nan")

    def test_namesakes_are_paired_by_their_chunks(self):
        one, two = (function("() -> i8", f"%k = arith.constant {n} : i8", "return %k : i8") for n in (1, 2))
        rows = self.compare(one + "// -----\n" + two, "// -----\n" + two)
        self.assertEqual([row["verdict"] for row in rows], ["unknown", "proved"])

    def test_dynamic_sizes_agree_with_static_ones(self):
        types = "tensor<?x?xi8>, tensor<5x1xi8>"
        product = f"%r = linalg.matmul ins(%a, %b : {types}) outs(%c : tensor<?x?xi8>) -> tensor<?x?xi8>\n"
        signature = "(%a: tensor<?x?xi8>, %b: tensor<5x1xi8>, %c: tensor<?x?xi8>) -> tensor<?x?xi8>"
        end = "return {} : tensor<?x?xi8>".format
        self.assert_verdict(signature, product + end("%r"), end("%c"), "differs")
        path = self.project.write("a.mlir", function(signature, product + end("%r")))
        self.assertEqual(self.command("run", path).returncode, 0)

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

    def test_complex_and_strided_arguments(self):
        strided = "memref<2xf32, strided<[3], offset: 1>>"
        body = f"%re = complex.re %z : complex<f32>\nmemref.store %re, %m[%i] : {strided}\nreturn %z : complex<f32>"
        path = self.project.write(
            "a.mlir", function(f"(%z: complex<f32>, %m: {strided}, %i: index) -> complex<f32>", body)
        )
        run = self.command("run", "--arg=(5, 6)", "--arg=[1, 2]", path)
        self.assertEqual(run.stdout, "[5.000000e+00, 6.000000e+00]\n%m = [1.000000e+00, 5.000000e+00]\n")

    def test_a_dynamic_stride_keeps_elements_apart(self):
        path = self.project.write("a.mlir", function("(%m: memref<2x3xi32, strided<[1, ?]>>)", "return"))
        self.assertEqual(self.command("run", "--arg=[[1, 2, 3], [4, 5, 6]]", path).stdout, "")

    def test_a_pass_is_proved_or_tested(self):
        padded = "%y = arith.ori %x, %x : {0}\nreturn %y : {0}".format
        for kind, word in ("i32", "proved for all inputs"), ("tensor<?xi32>", "tested by running it"):
            self.assertIn(word, self.run_passes(function(f"(%x: {kind}) -> {kind}", padded(kind)))[1])

    def test_infinities_and_nan_are_words(self):
        path = self.project.write(
            "a.mlir", function("(%x: vector<3xf32>) -> vector<3xf32>", "return %x : vector<3xf32>")
        )
        run = self.command("run", "--arg=[inf, -inf, NaN]", path)
        self.assertEqual(run.stdout, "[0x7F800000, 0xFF800000, 0x7FC00000]\n")


INTEGER_OPS = """addi subi muli andi ori xori shli shrsi shrui maxsi minsi maxui minui divsi divui ceildivsi ceildivui
    floordivsi remsi remui""".split()
V4, M = "vector<4xi8>", "vector<2x4xi8>"
VECTOR_OPS = [
    (f"%r = vector.broadcast %v : {V4} to {M}", M),
    (f"%r = vector.transpose %m, [1, 0] : {M} to vector<4x2xi8>", "vector<4x2xi8>"),
    (f"%r = vector.shape_cast %m : {M} to vector<8xi8>", "vector<8xi8>"),
    (f"%r = vector.extract %m[1, %i] : i8 from {M}", "i8"),
    (f"%r = vector.insert %v, %m[1] : {V4} into {M}", M),
    (f"%r = vector.shuffle %v, %w [7, 0, 5, 2] : {V4}, {V4}", V4),
    (f"%r = vector.interleave %v, %w : {V4} -> vector<8xi8>", "vector<8xi8>"),
    (
        f"%r = vector.extract_strided_slice %v {{offsets = [1], sizes = [2], strides = [1]}} : {V4} to vector<2xi8>",
        "vector<2xi8>",
    ),
    (f"%r = vector.insert_strided_slice %v, %m {{offsets = [1, 0], strides = [1]}} : {V4} into {M}", M),
    (f"%r = vector.multi_reduction <add>, %m, %v [0] : {M} to {V4}", V4),
    ("%r = vector.create_mask %i, %i : vector<2x4xi1>", "vector<2x4xi1>"),
    ("%r = vector.constant_mask [1, 3] : vector<2x4xi1>", "vector<2x4xi1>"),
    (f"%r = vector.transfer_read %t[%i, %i], %s : tensor<2x4xi8>, {M}", M),
    (f"%r = vector.transfer_write %v, %t[%i, %i] : {V4}, tensor<2x4xi8>", "tensor<2x4xi8>"),
    ("%r = tensor.extract_slice %t[0, %i] [2, 2] [1, 2] : tensor<2x4xi8> to tensor<2x2xi8>", "tensor<2x2xi8>"),
    ("%r = tensor.concat dim(1) %t, %t : (tensor<2x4xi8>, tensor<2x4xi8>) -> tensor<2x8xi8>", "tensor<2x8xi8>"),
    *(
        (f"%r = vector.reduction <{kind}>, %v, %s : {V4} into i8", "i8")
        for kind in "add mul and xor minsi maxui".split()
    ),
]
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
                f"%v{lane} = "
                + (f"ub.poison : {result or element}" if value == "poison" else f"arith.constant {typed}")
            )
            lanes.append(f"%r{lane + 1} = vector.insert %v{lane}, %r{lane}[{lane}] : {result or element} into {made}")
        executed = function(f"() -> {made}", *lanes, f"return %r{len(rows)} : {made}")
        both_ways = self.compare(meant + executed.replace("@f", "@g"), executed + meant.replace("@f", "@g"))
        for row in both_ways:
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

    def test_ops_on_scalars_and_whole_vectors(self):
        """Each function takes seeded arguments, and must give what its machine code gives."""
        chance = random.Random(2)
        indices = [0, 1, 2, 7, 63, -1, -5, 2**63 - 1]
        for op in "add sub mul and or xor maxs mins maxu minu divs divu rems remu ceildivs ceildivu floordivs".split():
            rows = [(a, b) for a in indices for b in indices if b != 0]
            calls = [
                f"%a{n} = index.constant {a}\n%b{n} = index.constant {b}\n%e{n} = index.{op} %a{n}, %b{n}"
                for n, (a, b) in enumerate(rows)
            ]
            elements = ", ".join(f"%e{n}" for n in range(len(rows)))
            made = f"tensor<{len(rows)}xindex>"
            self.assert_evaluates_as_executed(
                "\n".join(calls) + f"\n%r = tensor.from_elements {elements} : {made}", made
            )
        for body, made in VECTOR_OPS:
            numbers = lambda count: [chance.randrange(-128, 128) for _ in range(count)]
            given = f"""%v = arith.constant dense<{numbers(4)}> : vector<4xi8>
              %w = arith.constant dense<{numbers(4)}> : vector<4xi8>
              %m = arith.constant dense<{[numbers(4), numbers(4)]}> : vector<2x4xi8>
              %t = arith.constant dense<{[numbers(4), numbers(4)]}> : tensor<2x4xi8>
              %s = arith.constant {numbers(1)[0]} : i8
              %i = arith.constant 1 : index\n"""
            self.assert_evaluates_as_executed(given + body, made)

    def assert_evaluates_as_executed(self, body, made):
        meant = function(f"() -> {made}", body, f"return %r : {made}")
        run = self.command("run", self.project.write("op.mlir", meant))
        self.assertEqual(run.returncode, 0, run.stderr)
        value = f"dense<{run.stdout.strip()}>" if "<" in made else run.stdout.strip()
        executed = function(f"() -> {made}", f"%r = arith.constant {value} : {made}", f"return %r : {made}")
        (row,) = self.compare(executed, meant)
        self.assertEqual(row["verdict"], "proved", (body, row))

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

    def test_a_whole_module_is_inlined_call_by_call(self):
        calls = "%a = call @f(%x) : (i32) -> i32\n%b = call @f(%a) : (i32) -> i32\nreturn %b : i32"
        document = self.open(self.TEXT + function("(%x: i32) -> i32", calls).replace("@f(%x: ", "@g(%x: "))
        preview = document.preview("inline", steps=True, rewrites=True)
        self.assertEqual([step["pass"] for step in preview["steps"]].count("the call to @f is inlined"), 2)
        self.assertEqual(preview["after"], document.preview("inline")["after"])

    def why_not(self, document, needle):
        place = document.params(position=document.range_of(needle)["start"])
        return self.client.request("workspace/executeCommand", {"command": "mlird.whyNot", "arguments": [place]})

    def test_why_an_op_does_not_simplify(self):
        document = self.open(self.TEXT.replace("%next, %one", "%next, %next"))
        answer = self.why_not(document, "%next =")
        reasons = {each["pattern"]: each["reason"] for each in answer["tries"]}
        self.assertIn("does not fold", answer["message"])
        self.assertTrue(reasons["AddIAddConstant"])
        self.assertIn("it folds", self.why_not(document, "%same =")["message"])
        self.assertIn("nothing needs it", self.why_not(document, "%dead =")["message"])

    def test_a_compiler_tells_its_rewrites_and_its_tries(self):
        shuffles = (
            "%a = lane.shuffle %x xor 1 : f32",
            "%b = lane.shuffle %a xor 2 : f32",
            "%c = lane.shuffle %x xor 4 : f32",
        )
        document = self.open(function("(%x: f32) -> (f32, f32)", *shuffles, "return %b, %c : f32, f32"), optTool=TOOL)
        steps = document.preview("canonicalize", steps=True, rewrites=True)["steps"]
        (step,) = [each for each in steps if each["changed"]]
        self.assertIn("'lane.shuffle' is rewritten by", step["pass"])
        self.assertIn("is rewritten by", self.why_not(document, "%b =")["message"])
        self.assertEqual(len(self.why_not(document, "%c =")["tries"]), 1)


class InTheEditor(ProofTest):
    # llvm-project's issue 140328.
    MISCOMPILED = "#unused = affine_map<(d) -> (d)>\n" + function(
        "(%x: i8, %w: i8) -> (i8, i8)",
        "  %k = arith.constant 70 : i8",
        "  %other = arith.ori %w, %w : i8",
        "  %y = arith.addi %x, %k overflow<nsw> : i8",
        "  %z = arith.addi %y, %k overflow<nsw> : i8",
        "  return %z, %other : i8, i8",
    )

    def prove(self, document, transform, **params):
        return self.client.request("mlird/prove", document.params(transform=transform, **params))

    def test_a_preview_has_a_verdict_without_trust(self):
        document = self.open(self.MISCOMPILED, trusted=False)
        self.assertEqual(self.prove(document, "fold")["verdict"], "proved")
        self.assertEqual(self.prove(document, "canonicalize", range=document.range_of("%other ="))["verdict"], "proved")
        self.assertIsNone(self.prove(document, "inline", range=document.range_of("func.func")))
        for scope in {}, {"range": document.range_of("func.func")}:
            verdict = self.prove(document, "canonicalize", **scope)
            self.assertEqual(verdict["verdict"], "differs")
            self.assertRegex(verdict["detail"], "the step at fault: .*AddIAddConstant")
            steps = document.preview("canonicalize", steps=True, rewrites=True, **scope)["steps"]
            self.assertIn("AddIAddConstant", steps[verdict["functions"][0]["faultyStep"]]["pass"])

    def test_a_private_function_may_be_fitted_to_its_callers(self):
        helper = "func.func private @g(%x: i8) -> i8 {\n  %y = arith.addi %x, %x : i8\n  return %y : i8\n}\n"
        caller = function("() -> i8", "%k = arith.constant 2 : i8", "%r = call @g(%k) : (i8) -> i8", "return %r : i8")
        verdicts = self.prove(self.open(helper + caller), "pipeline", pipeline="sccp")["functions"]
        self.assertEqual([each["verdict"] for each in verdicts], ["unknown", "proved"])

    def test_apply_asks_before_an_edit_that_differs(self):
        actions = {"codeActionLiteralSupport": {"codeActionKind": {}}, "resolveSupport": {"properties": ["edit"]}}
        confirms = {"workspaceEdit": {"documentChanges": True, "changeAnnotationSupport": {}}}
        for workspace in confirms, {}:
            document = self.open(self.MISCOMPILED, {"textDocument": {"codeAction": actions}, "workspace": workspace})
            offered = document.ask("codeAction", range=document.range_of("func.func"), context={"diagnostics": []})
            (action,) = [each for each in offered if each["title"] == "Canonicalize @f"]
            resolved = self.client.request("codeAction/resolve", action)
            if workspace:
                self.assertTrue(resolved["edit"]["changeAnnotations"]["differs"]["needsConfirmation"])
            else:
                self.assertIn("is now poison", resolved["disabled"]["reason"])

    def test_a_difference_is_reduced(self):
        run = self.command("reduce", "--pass-pipeline=cse,canonicalize", self.project.write("a.mlir", self.MISCOMPILED))
        self.assertNotIn("arith.ori", run.stdout)
        self.assertNotIn("cse", run.stdout)
        self.assertIn("is now poison", run.stdout)

    def test_two_functions_are_compared(self):
        same = function("(%x: i8) -> i8", "return %x : i8")
        doubled = function("(%x: i8) -> i8", "%y = arith.addi %x, %x : i8", "return %y : i8")
        document = self.open(same + doubled.replace("@f", "@g"))
        at = lambda needle: document.params(position=document.range_of(needle)["start"])
        compare = lambda before, after: self.client.request("mlird/compare", {"before": before, "after": after})
        self.assertEqual(compare(at("@f"), at("@g"))["verdict"], "differs")
        self.assertEqual(compare(document.params(), document.params())["verdict"], "proved")
