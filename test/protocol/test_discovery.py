"""A project's dialects are found in its `.td` files, with no settings and nothing built."""

import os
import subprocess

from client import SERVER, eventually
from project import ProjectTest

BASE = """include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Mill : Dialect {
  let name = "mill";
  let cppNamespace = "::mill";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}
def Mill_Sack : TypeDef<Mill, "Sack"> { let mnemonic = "sack"; let summary = "a sack"; }
def Mill_Bin : TypeDef<Mill, "Bin"> {
  let mnemonic = "bin";
  let parameters = (ins "::mlir::Type":$content, "unsigned":$litres);
  let assemblyFormat = "`<` $content `,` $litres `>`";
}
def Mill_Stone : AttrDef<Mill, "Stone"> {
  let mnemonic = "stone";
  let parameters = (ins "int":$width, OptionalParameter<"int">:$grooves);
  let assemblyFormat = "`<` struct(params) `>`";
}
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
def StopOp : Op<Mill, "stop", [Pure, Terminator, HasParent<"ShiftOp">]> {
  let arguments = (ins Variadic<I32>:$left);
  let assemblyFormat = "($left^)? attr-dict";
}
def SiftOp : Op<Mill, "sift"> {
  let arguments = (ins AnyFloat:$flour, AnyAttr:$mesh, OptionalAttr<I32Attr>:$passes);
  let assemblyFormat = "custom<Mesh>($mesh) `for` $flour attr-dict `:` type($flour)";
}
def RoomOp : Op<Mill, "room", [SingleBlock, NoTerminator, IsolatedFromAbove]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
def HireOp : Op<Mill, "hire", [CallOpInterface]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<I32>:$given);
  let results = (outs Variadic<I32>:$made);
  let assemblyFormat = "$callee `(` $given `)` attr-dict `:` functional-type($given, $made)";
}
"""
OPTIONAL_OPS = """class Drive<string name> : Op<Mill, name> {
  let arguments = (ins ConfinedAttr<I32Attr, [IntMaxValue<9>]>:$turns);
  let assemblyFormat = "$turns attr-dict";
}
#ifdef MILL_HAS_WIND
def SailOp : Drive<"sail">;
#else
def CrankOp : Drive<"crank">;
#endif
#ifdef MILL_HAS_STEAM
def PistonOp : Boiler_Op<"piston">;
#endif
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

    def test_lists_of_types_must_match_whole(self):
        turn = """def TurnOp : Op<Mill, "turn", [AllTypesMatch<["given", "made"]>]> {
          let arguments = (ins Variadic<AnyType>:$given);
          let results = (outs Variadic<AnyType>:$made);
          let assemblyFormat = "$given attr-dict `:` type($given)";
        }"""
        self.project.write(self.ops, OPS + turn)
        text = 'func.func @f(%a: i32, %b: f32) {\n  %0:2 = "mill.turn"(%a, %b) : (i32, f32) -> (i32, f32)\n  return\n}'
        self.assertNotIn("error", self.check(text))
        custom = text.replace('"mill.turn"(%a, %b) : (i32, f32) -> (i32, f32)', "mill.turn %a, %b : i32, f32")
        self.assertNotIn("error", self.check(custom))
        self.assertIn("have same type", self.check(text.replace("-> (i32, f32)", "-> (i32, i32)")))

    def test_records_that_depend_on_a_builds_options(self):
        self.project.write(self.ops, OPS + OPTIONAL_OPS)
        self.assertEqual(self.check("mill.sail 3\nmill.crank 3"), "")
        self.assertNotIn("cannot read", self.check("mill.piston"))
        for op in "sail", "crank":
            self.assertIn("attribute 'turns' failed", self.check(f"mill.{op} 10"))
        self.assertIn("[undefined-op]", self.check("mill.pedal"))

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
            ("%same times 1 : i32", "%same times 1 : f32", "expects different type than prior uses"),
            ("%sack with %flour, %same : !mill.sack", "%same : i32", "operand #0 must be a sack, but got 'i32'"),
        ]:
            with self.subTest(wrong):
                document.replace(right, wrong)
                self.assertIn(message, str([each["message"] for each in document.errors()]).replace("\\'", "'"))
                document.replace(wrong, right)
                self.assertEqual(document.errors(), [])

    def assert_judged(self, right, changes):
        """The text is right, and each change of it gets just one error."""
        document = self.open(right)
        self.assertEqual(document.errors(), [])
        for old, new, message in changes:
            with self.subTest(new):
                document.send(document.splice(0, len(document.text), right.replace(old, new, 1)))
                (error,) = document.errors()
                self.assertIn(message, error["message"])

    def test_types_and_attributes(self):
        self.assert_judged(
            "func.func private @f(!mill.bin<f32, 4>) attributes {mill.top = #mill.stone<width = 2>}",
            [
                ("f32, 4", "f32", "expected ','"),
                ("f32, 4", "f32, many", "expected integer value"),
                ("mill.bin<", "mill.bim<", "Did you mean '!mill.bin'?"),
                ("mill.stone", "mill.stoen", "Did you mean '#mill.stone'?"),
                ("width", "height", "unknown struct parameter name: height"),
                ("width", "grooves", "missing required parameter: width"),
            ],
        )

    def test_what_follows_a_custom_directive(self):
        self.assert_judged(
            "func.func @f(%x: f32, %n: i32) {\n  mill.sift coarse[3, 4] for %x : f32\n  return\n}",
            [
                ("%x : f32", "%n : i32", "operand #0 must be floating-point, but got 'i32'"),
                ("%x : f32", "%x : f16", "expects different type"),
                ("%x : f32", '%x {passes = "two"} : f32', "attribute 'passes' failed"),
            ],
        )

    def test_the_structure_of_regions(self):
        room = "  mill.room {\n    %one = arith.constant 1 : i32\n    mill.grind fine %one times 1 : i32\n  }\n"
        self.assert_judged(
            SHIFT.replace("  mill.stop", room + "  mill.stop"),
            [
                ("fine %one", "fine %same", "using value defined outside the region"),
                ("times 1 : i32\n  }", "times 1 : i32\n  ^more:\n  }", "to have 0 or 1 blocks"),
                ("  mill.stop\n", "", "block with no terminator"),
                ("@early", "@early() { mill.stop }\nmill.shift @early", "redefinition of symbol named 'early'"),
            ],
        )

    def test_warnings_follow_from_the_definitions(self):
        document = self.open(SHIFT.replace("  mill.stop", "  mill.sift a for %f {pases = 2} : f32\n  mill.stop"))
        document.replace("%grain: i32", "%grain: i32, %f: f32")
        found = {each["code"]: each["range"] for each in document.diagnostics()}
        expected = {"unused-result": "%spilt", "misspelled-attribute": "pases"}
        self.assertEqual(found, {code: document.range_of(word) for code, word in expected.items()})

    def test_hover_says_what_is_not_checked(self):
        document = self.open(SHIFT)
        document.await_codes()
        self.assertIn("compiler: its syntax, and any verifier", document.hover("mill.shift"))
        self.assertIn("compiler: any verifier", document.hover("mill.fill"))

    def test_only_upstreams_ops_name_the_version_that_judges(self):
        self.assertIn("MLIR 22 judges this", self.check("%a = arith.long_gone : i32"))
        self.assertIn("MLIR 22 judges this", self.check("%a = memref.alloc() newer = 4 : memref<f32>"))
        self.assertNotIn("MLIR 22", self.check(SHIFT.replace("times 3", "by 3")))

    def test_an_expected_error_excuses_what_the_real_tool_never_reaches(self):
        run = "// RUN: mill-opt %s -verify-diagnostics\n"
        expect = "// expected-error @below {{private words}}\n"
        attribute = "func.func @f() -> i1 attributes {mill.entry} {\n  return\n}\n"
        for text in [attribute, "mill.shift @f() {\n"]:
            with self.subTest(text):
                self.assertIn("error:", self.check(run + text))
                self.assertEqual(self.check(run + expect + text), "")

    def test_a_location_may_take_several_lines(self):
        location = 'loc(callsite(\n  "inner"("a.c":1:1)\n  at "b.c":2:2))'
        self.assertNotIn("error", self.check(SHIFT.replace("%same : !mill.sack", "%same : !mill.sack " + location)))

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
        self.assertIn("kept as written", str(preview["notes"]))

    def test_an_op_that_nobody_defines_is_kept(self):
        after = self.open_function(SHIFT, findDialects=False).preview("canonicalize")["after"]
        self.assertIn("%spilt = mill.grind coarse %grain times 1 : i32", after)
        self.assertNotIn("arith", after)

    def test_a_buffer_of_a_private_type(self):
        text = "func.func @f() {\n  %unused = memref.alloca() : memref<4x!mill.sack>\n  return\n}\n"
        self.assertNotIn("alloca", self.open_function(text).preview("canonicalize")["after"])

    def test_a_private_memory_space(self):
        text = """func.func @f(%m: memref<4xf32, #mill.stone<width = 1>>, %i: index) {
  %unused = memref.load %m[%i] : memref<4xf32, #mill.stone<width = 1>>
  return
}
"""
        document = self.open_function(text)
        self.assertNotIn("load", document.preview("canonicalize")["after"])
        document.replace("[%i]", "[%i, %i]")
        self.assertEqual(document.error_ranges(), [document.range_of("memref.load")])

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

    def test_a_private_call_is_inlined_unless_it_recurses(self):
        text = """mill.shift @help(%a: i32) {
  %b = mill.grind fine %a times 2 : i32
  mill.stop %b
}
mill.shift @main(%x: i32) {
  %y = mill.hire @help(%x) : (i32) -> i32
  %z = mill.hire @main(%y) : (i32) -> i32
  mill.stop %z
}
"""
        preview = self.open_function(text).preview("inline")
        self.assertRegex(preview["after"], r"(%\w+) = mill.grind fine %x times 2 : i32\s+%z = mill.hire @main\(\1\)")
        self.assertIn("the callee is recursive", str(preview["notes"]))

    def test_an_op_may_name_another_in_its_line(self):
        line = "mill.sift by mill.grind twice for %x : f32"
        document = self.open_function(f"mill.shift @main(%x: f32) {{\n  {line}\n  mill.stop\n}}\n")
        self.assertIn(line, document.preview("canonicalize")["after"])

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
