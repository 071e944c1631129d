"""A project's dialects are found in its `.td` files, with no settings and nothing built."""

import os
import subprocess

from client import SERVER, eventually
from project import ProjectTest

BASE = """include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Mill : Dialect { let name = "mill"; let cppNamespace = "::mill"; }
def Mill_Sack : TypeDef<Mill, "Sack"> { let mnemonic = "sack"; let summary = "a sack"; }
"""
OPS = """include "Mill/Base.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Grade : I32EnumAttr<"Grade", "", [I32EnumAttrCase<"fine", 0>, I32EnumAttrCase<"coarse", 1>]>;
def GrindOp : Op<Mill, "grind", [Pure, AllTypesMatch<["grain", "flour"]>]> {
  let arguments = (ins AnySignlessInteger:$grain, ConfinedAttr<I32Attr, [IntMaxValue<9>]>:$turns, Grade:$grade);
  let results = (outs AnySignlessInteger:$flour);
  let assemblyFormat = "$grade $grain `times` $turns attr-dict `:` type($flour)";
}
def FillOp : Op<Mill, "fill"> {
  let arguments = (ins Mill_Sack:$sack, Variadic<I32>:$flour);
  let assemblyFormat = "$sack (`with` $flour^)? attr-dict `:` qualified(type($sack))";
}
def ShiftOp : Op<Mill, "shift", [FunctionOpInterface, IsolatedFromAbove]> {
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def StopOp : Op<Mill, "stop", [Pure, Terminator, HasParent<"ShiftOp">]> { let assemblyFormat = "attr-dict"; }
"""
SHIFT = """mill.shift @early(%grain: i32, %sack: !mill.sack) {
  %zero = arith.constant 0 : i32
  %same = arith.addi %grain, %zero : i32
  %spilt = mill.grind coarse %same times 1 : i32
  %flour = mill.grind fine %same times 3 : i32
  mill.fill %sack with %flour, %same : !mill.sack
  mill.stop
}
"""
CANONICAL = """mill.shift @early(%grain: i32, %sack: !mill.sack) {
  %flour = mill.grind fine %grain times 3 : i32
  mill.fill %sack with %flour, %grain : !mill.sack
  mill.stop
}
"""
RESOLVES = {"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}}


class Mill(ProjectTest):
    def setUp(self):
        super().setUp()
        self.project.write(".git/HEAD", "")
        self.project.write("include/Mill/Base.td", BASE)
        self.ops = self.project.write("lib/Mill/Ops.td", OPS)

    def check(self, text):
        environment = os.environ | {"XDG_CACHE_HOME": str(self.project.folder / ".cache")}
        command = [SERVER, "check", self.project.write("test/a.mlir", text)]
        result = subprocess.run(command, capture_output=True, text=True, env=environment)
        return result.stdout + result.stderr


class Finding(Mill):
    def test_the_first_diagnostics_know_the_dialect_without_trust(self):
        document = self.open(SHIFT.replace("times 3", "times 10"), trusted=False)
        self.assertEqual(document.error_ranges(), [document.range_of("mill.grind", "%flour")])
        self.client.take_call("mlird/projectChanged")

    def test_a_dialect_that_another_includes_is_still_searched_for(self):
        baking = 'def Bake : Dialect { let name = "bake"; }\ndef Knead : Op<Bake, "knead">;'
        self.project.write("bakery/Ops.td", 'include "Mill/Base.td"\n' + baking)
        document = self.open('"bake.knead"() : () -> ()')
        document.await_codes()
        document.replace('"bake.knead"() : () -> ()', SHIFT.replace("times 3", "times 10"))
        self.assertIn("attribute 'turns' failed", eventually(document.errors)[0]["message"])

    def test_a_setting_turns_it_off(self):
        self.open(SHIFT, findDialects=False).await_codes("unknown-dialect")

    def test_a_changed_definition_is_followed(self):
        document = self.open(SHIFT)
        document.await_codes()
        self.project.write(self.ops, OPS.replace("IntMaxValue<9>", "IntMaxValue<2>"))
        self.assertIn("attribute 'turns' failed", eventually(document.errors)[0]["message"])

    def test_the_cache_notices_changes_and_survives_damage(self):
        self.assertEqual(self.check(SHIFT), "")
        self.project.write(self.ops, OPS.replace("IntMaxValue<9>", "IntMaxValue<2>"))
        complaint = self.check(SHIFT)
        self.assertIn("attribute 'turns' failed", complaint)
        (cached,) = (self.project.folder / ".cache/mlird/tablegen").iterdir()
        cached.write_bytes(cached.read_bytes()[:-40] + b"x" * 40)
        self.assertEqual(self.check(SHIFT), complaint)

    def test_a_class_of_a_newer_mlir_loses_only_its_op(self):
        self.project.write(self.ops, OPS + 'def GrinOp : Op<Mill, "grin", [FromTheFuture]>;\n')
        said = self.check(SHIFT.replace("times 3", "times 10").replace("mill.stop", "mill.grin\n  mill.stop"))
        self.assertIn("FromTheFuture", said)
        self.assertIn("attribute 'turns' failed", said)
        self.assertEqual(said.count("error:"), 1)


class Checking(Mill):
    def test_mistakes(self):
        document = self.open(SHIFT)
        document.await_codes()
        for right, wrong, message in [
            ("mill.grind fine", "mill.grnd fine", "Did you mean 'mill.grind'?"),
            ("fine %same", "finer %same", "enum values for attribute 'grade' [fine, coarse]"),
            ("times 3", "by 3", "expected 'times'"),
            ("with %flour", "with %flower", "use of undeclared SSA value name"),
            ("%same times 1 : i32", "%same times 1 : f32", "result #0 must be signless integer, but got 'f32'"),
            ("%sack with %flour, %same : !mill.sack", "%same : i32", "operand #0 must be a sack, but got 'i32'"),
        ]:
            with self.subTest(wrong):
                document.replace(right, wrong)
                self.assertIn(message, str([each["message"] for each in document.errors()]).replace("\\'", "'"))
                document.replace(wrong, right)
                self.assertEqual(document.errors(), [])

    def test_hover_says_what_is_not_checked(self):
        document = self.open(SHIFT)
        document.await_codes()
        self.assertIn("`optTool`: its syntax, and any verifier", document.hover("mill.shift"))
        self.assertIn("`optTool`: any verifier", document.hover("mill.fill"))

    def test_only_upstreams_ops_name_the_version_that_judges(self):
        self.assertIn("MLIR 22 judges this", self.check("%a = arith.long_gone : i32"))
        self.assertIn("MLIR 22 judges this", self.check("%a = memref.alloc() newer = 4 : memref<f32>"))
        self.assertNotIn("MLIR 22", self.check(SHIFT.replace("times 3", "by 3")))

    def test_the_generic_form(self):
        self.assertIn("requires attribute 'turns'", self.check('%a = "mill.grind"(%a) : (i32) -> i32'))
        self.assertIn("expects parent op 'mill.shift'", self.check('"mill.stop"() : () -> ()'))


class Previews(Mill):
    def open_function(self, text, **settings):
        document = self.open(text, RESOLVES, **settings)
        self.assertEqual(document.errors(), [])
        return document

    def test_a_private_function_is_canonicalized(self):
        document = self.open_function(SHIFT)
        preview = document.preview("canonicalize", range=document.range_of("mill.shift"))
        self.assertEqual(preview["before"], SHIFT)
        self.assertEqual(preview["after"], CANONICAL)
        self.assertIn("their own folders and patterns did not run", str(preview["notes"]))

    def test_an_op_that_nobody_defines_is_kept(self):
        after = self.open_function(SHIFT, findDialects=False).preview("canonicalize")["after"]
        self.assertIn("%spilt = mill.grind coarse %grain times 1 : i32", after)
        self.assertNotIn("arith", after)

    def test_results_blocks_and_aliases_are_kept(self):
        text = """#layout = #other.layout<"a\\0Ab">
other.function @f(%x: tensor<4xi1, #layout>) {
  %pair:2 = other.split %x { %inner = arith.andi %x, %x : tensor<4xi1, #layout>
    other.yield %inner } as #layout
  other.jump ^next(%pair#1)
^next(%y: tensor<4xi1, #layout>):
  other.end %y
}
"""
        after = self.open_function(text).preview("fold")["after"]
        self.assertTrue(after.startswith(text.splitlines()[0]), after)
        for kept in ["other.yield %x", "} as #layout", "^next(%pair#1)", "^next(%y: tensor<4xi1, #layout>)"]:
            self.assertIn(kept, after)

    def test_inlining_in_and_of_private_regions(self):
        text = """func.func private @loop(%a: i1) {
  other.while(%i = %a) cond { other.test %i } do { other.step %i }
  return
}
func.func @f(%x: i1) {
  "mill.shift"() ({
    %true = arith.constant true
    func.call @loop(%true) : (i1) -> ()
    mill.stop
  }) : () -> ()
  return
}
"""
        after = self.open_function(text).preview("inline")["after"]
        self.assertNotIn("call", after)
        self.assertRegex(after, r"(?s)while\((%\w+) = %true\).*test \1\n.*step \1\n")

    def test_an_error_in_a_private_op_is_named(self):
        document = self.open(SHIFT.replace("times 3", "by 3"))
        document.await_codes("parse")
        error = self.client.error("mlird/preview", document.params(transform="fold"))
        self.assertIn("line 5: expected 'times'", error["message"])

    def test_apply(self):
        document = self.open_function(SHIFT)
        actions = document.ask("codeAction", range=document.range_of("mill.shift"))
        action = next(each for each in actions if each["title"].startswith("Canonicalize"))
        (edits,) = self.client.request("codeAction/resolve", action)["edit"]["changes"].values()
        text, lines = SHIFT, SHIFT.splitlines(keepends=True)
        for edit in reversed(edits):
            ends = edit["range"]["start"], edit["range"]["end"]
            begin, end = (len("".join(lines[: each["line"]])) + each["character"] for each in ends)
            text = text[:begin] + edit["newText"] + text[end:]
        self.assertEqual(text, CANONICAL)
