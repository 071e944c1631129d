"""A project's op is what its record says: to the syntax tree, to the checker and to MLIR's passes."""

import json
import subprocess

from client import SERVER, eventually
from test_discovery import BASE, OPS, SHIFT, Mill

MORE = """include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
def Netlike : OpInterface<"Netlike", [RegionKindInterface]>;
def NetOp : Op<Mill, "net", [Netlike, NoTerminator]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
def RestOp : Op<Mill, "rest"> { let assemblyFormat = "attr-dict"; }
def RelayOp : Op<Mill, "relay"> {
  let arguments = (ins I32:$a);
  let assemblyFormat = "`first` `call` $a `return` attr-dict";
}
def NicknameOp : Op<Mill, "nickname", [Symbol]> {
  let arguments = (ins FlatSymbolRefAttr:$target, SymbolNameAttr:$sym_name);
  let assemblyFormat = "$target `as` $sym_name attr-dict";
}
def SendOp : Op<Mill, "send", [CallOpInterface, SymbolUserOpInterface]> {
  let arguments = (ins FlatSymbolRefAttr:$callee);
  let assemblyFormat = "$callee attr-dict";
}
def LaunchOp : Op<Mill, "launch"> {
  let arguments = (ins SymbolRefAttr:$kernel, I32:$input);
  let assemblyFormat = "$kernel `(` $input `)` attr-dict";
}
def WeighOp : Op<Mill, "weigh"> {
  let arguments = (ins Arg<Mill_Sack, "", [MemRead]>:$sack);
  let results = (outs I32:$weight);
  let assemblyFormat = "$sack attr-dict `:` type($sack)";
  let hasFolder = 1;
}
def YardOp : Op<Mill, "yard", [OpAsmOpInterface, NoTerminator]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "mill"; } }];
}
"""


def function(*lines):
    return (
        "func.func @f(%a: i32, %s: !mill.sack, %n: index) {\n"
        + "".join(f"  {line}\n" for line in lines)
        + "  return\n}\n"
    )


class Records(Mill):
    def setUp(self):
        super().setUp()
        self.project.write("lib/Mill/Ops.td", OPS + MORE)

    def problems(self, text, name="test/a.mlir"):
        command = [SERVER, "check", "--format=json", self.project.write(name, text)]
        rows = json.loads(subprocess.run(command, capture_output=True).stdout)
        return [(row["line"], row["severity"], row["message"]) for row in rows if row["severity"] != "hint"]

    def assert_one(self, text, line, severity, words):
        problems = self.problems(text)
        self.assertEqual([each[:2] for each in problems], [(line, severity)], problems)
        self.assertIn(words, problems[0][2])

    def preview(self, text, flag):
        command = [SERVER, "preview", flag, self.project.write("test/a.mlir", text)]
        return subprocess.run(command, capture_output=True, text=True)


class Text(Records):
    def test_the_format_says_where_an_op_ends(self):
        self.assertEqual(self.problems("func.func @f() { mill.rest return }\n"), [])
        self.assertEqual(self.problems(function("mill.relay first", "call %a", "return")), [])

    def test_an_op_without_regions_has_a_dictionary(self):
        self.assertEqual(self.problems(function("mill.rest {mill.stop}")), [])

    def test_the_format_says_which_name_is_the_symbol(self):
        text = "func.func private @real()\nmill.nickname @real as @other\n"
        self.assertEqual(self.problems(text), [])
        self.assert_one(text + "func.func private @other()\n", 3, "error", "redefinition")

    def test_an_interface_brings_those_that_it_is_derived_from(self):
        circle = ("%x = mill.grind fine %y times 1 : i32", "%y = mill.grind fine %x times 1 : i32")
        self.assertEqual(self.problems(function("mill.net {", *circle, "}")), [])

    def test_ops_without_their_prefix(self):
        def yard(op):
            return function("mill.yard {", "  " + op, "}")

        self.assertEqual(self.problems(yard("%x = grind fine %a times 1 : i32")), [])
        self.assert_one(yard("%x = grind fine %a times 10 : i32"), 3, "error", "'turns' failed to satisfy")
        self.assert_one(yard("%x = grnid fine %a times 1 : i32"), 3, "error", "'grnid' is unknown")


class Mistakes(Records):
    def test_a_missing_callee_follows_edits(self):
        document = self.open(function("mill.send @g"))
        self.assertEqual(document.error_ranges(), [document.range_of("@g")])
        document.replace("func.func @f", "mill.shift @g() {\n  mill.stop\n}\nfunc.func @f")
        self.assertEqual(document.errors(), [])

    def test_an_undefined_value_after_a_nested_symbol(self):
        self.assert_one(function("mill.launch @m::@g(%nope)"), 2, "error", "undeclared SSA value")

    def test_a_type_that_has_no_parameters_is_checked(self):
        self.assertTrue(self.problems(function("%w = mill.weigh %a : i32")))

    def test_an_undefined_alias_inside_a_type(self):
        self.assert_one("func.func private @f(!mill.bin<!grain, 4>)\n", 1, "error", "undefined symbol alias id 'grain'")
        self.assertEqual(self.problems("!grain = f32\nfunc.func private @f(!mill.bin<!grain, 4>)\n"), [])

    def test_two_attributes_differ_by_name_unless_one_has_no_record(self):
        def add(encoding):
            return f"""func.func @f(%x: tensor<4xf32, #mill.stone<width = 1>>, %y: tensor<4xf32, {encoding}>) {{
  %z = arith.addf %x, %y : tensor<4xf32, #mill.stone<width = 1>>
  return
}}
"""

        self.assertEqual(self.problems(add("#mill.shorthand<1>")), [])
        self.project.write(
            "include/Mill/Base.td", BASE + 'def Wheel : AttrDef<Mill, "Wheel"> { let mnemonic = "wheel"; }'
        )
        self.assert_one(add("#mill.wheel"), 2, "error", "expects different type")

    def test_a_value_that_leaves_its_loop(self):
        text = function(
            "scf.for %i = %n to %n step %n {",
            "  %x = mill.weigh %s : !mill.sack",
            "}",
            "mill.fill %s with %x : !mill.sack",
        )
        self.assert_one(text, 5, "error", "exists only inside the 'scf.for' on line 2")

    def test_a_name_that_is_no_slip_is_only_marked(self):
        self.assert_one(function("mill.winnow %a"), 2, "information", "no .td file defines 'mill.winnow'")

    def test_nothing_is_a_slip_where_a_part_of_the_dialect_is_missing(self):
        self.project.write("lib/Mill/Ops.td", OPS + 'include "Mill/Generated.td"\n')
        problems = self.problems(function("mill.full %s"))
        self.assertEqual([severity for _, severity, _ in problems], ["information"], problems)

    def test_a_missing_dependency_loses_only_what_needs_it(self):
        needy = "".join(f'def Needy{n}Op : Op<Mill, "needy{n}", [FromElsewhere]>;\n' for n in range(150))
        self.project.write("lib/Mill/Ops.td", 'include "Elsewhere/Traits.td"\n' + OPS + needy)
        self.assert_one(SHIFT.replace("times 3", "times 10"), 5, "error", "'turns' failed to satisfy")
        self.assertEqual(self.problems(function("mill.needy7")), [])
        self.assert_one(function("mill.nedy7"), 2, "error", "is unknown")

    def test_the_body_of_a_function_is_the_parent_of_its_ops(self):
        sweep = 'def SweepOp : Op<Mill, "sweep", [HasParent<"RoomOp">]>;'
        self.project.write("lib/Mill/Ops.td", OPS + sweep)
        self.assert_one(SHIFT.replace("  mill.stop", "  mill.sweep\n  mill.stop"), 7, "error", "expects parent op")


class Finding(Records):
    def test_the_nearest_copy_wins_and_none_in_a_build(self):
        def copy(folder, limit):
            self.project.write(f"{folder}/Mill/Base.td", BASE)
            self.project.write(f"{folder}/Mill/Ops.td", OPS.replace("IntMaxValue<9>", f"IntMaxValue<{limit}>"))

        copy("old/include", 0)
        copy("new/include", 99)
        copy("new/test/build", 0)
        self.project.write("new/test/build/CMakeCache.txt", "")
        text = SHIFT.replace("times 3", "times 50")
        self.assertEqual(self.problems(text, "new/test/a.mlir"), [])
        self.assertTrue(self.problems(text, "old/test/a.mlir"))

    def test_a_new_file_is_noticed(self):
        capabilities = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
        document = self.open(function("mill.rest2"), capabilities)
        self.assertIn("**/*.td", str(self.client.take_call("client/registerCapability")))
        self.assertTrue(document.errors())
        more = self.project.write("lib/Mill/More.td", 'include "Mill/Ops.td"\ndef Rest2Op : Op<Mill, "rest2">;\n')
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": more.as_uri(), "type": 1}]})
        document.await_codes()

    def test_the_first_dot_completes(self):
        document = self.open("func.func @f() {\n  mill.\n  return\n}\n")
        place = document.range_of("mill.\n")["start"]
        place["character"] += len("mill.")
        eventually(lambda: "mill.grind" in str(document.ask("completion", position=place)))

    def test_a_definition_is_found_when_the_server_starts_in_the_project(self):
        self.project.write("Mill/Base.td", BASE)
        (self.project.folder / "include/Mill/Base.td").unlink()
        self.client = self.launch("env", "-C", self.project.folder, SERVER)
        self.client.initialize(rootUri=self.project.folder.as_uri())
        document = self.project.open(self.client, SHIFT)
        document.diagnostics()
        self.assertIn("Mill/Base.td", str(document.ask_at("definition", "mill.sack")))


class Typing(Records):
    def labels(self, line):
        """What is offered at the `|` of a line."""
        before = line.split("|")[0]
        document = self.open(function("mill.rest", line.replace("|", "")))
        document.diagnostics()
        answer = document.ask("completion", position={"line": 2, "character": 2 + len(before)})
        return [item["label"] for item in sorted(answer["items"], key=lambda item: item["sortText"])]

    def test_inside_an_attribute_or_a_type(self):
        self.assertEqual(self.labels("mill.rest {a = #mill.stone<width = 1, |>}"), ["grooves"])
        self.assertIn("f32", self.labels("mill.rest {a = !mill.bin<|>}"))

    def test_an_operands_own_type_comes_first(self):
        self.assertEqual(self.labels("%w = mill.weigh %s : |")[0], "!mill.sack")

    def test_a_type_that_has_no_record_is_left_as_typed(self):
        self.project.write("include/Mill/Base.td", BASE.replace("let useDefaultTypePrinterParser = 1;", ""))
        self.assertEqual(self.labels("mill.rest {a = !mill.ack|}")[0], "!mill.ack")

    def test_hover_names_a_long_list_of_types(self):
        types = ", ".join(f"I<{width}>" for width in range(1, 20))
        count = (
            f'def Small : AnyTypeOf<[{types}]>;\ndef CountOp : Op<Mill, "count"> {{ let arguments = (ins Small:$n); }}'
        )
        self.project.write("lib/Mill/Ops.td", OPS + count)
        document = self.open(function("mill.count %a"))
        document.diagnostics()
        self.assertIn("`Small`", document.hover("mill.count"))
        self.assertNotIn("19-bit", document.hover("mill.count"))


class Passes(Records):
    def test_a_pipeline_can_name_the_op(self):
        twice = SHIFT.replace("coarse %same times 1", "fine %same times 3").replace("%flour, %same", "%flour, %spilt")
        after = self.preview(twice, "--pass-pipeline=builtin.module(mill.shift(cse))").stdout
        self.assertEqual(after.count("mill.grind"), 1, after)

    def test_effects_decide_what_is_hoisted_and_removed(self):
        body = (
            "%x = mill.grind fine %a times 1 : i32",
            "%w = mill.weigh %s : !mill.sack",
            "mill.fill %s with %x : !mill.sack",
        )
        text = function("scf.for %i = %n to %n step %n {", *body, "}")
        after = self.preview(text, "--pass-pipeline=loop-invariant-code-motion").stdout
        self.assertRegex(after, r"(?s)mill.grind.*scf.for.*mill.weigh.*mill.fill")
        self.assertRegex(self.preview(text, "--pass-pipeline=cse").stdout, r"mill.grind.*\s+mill.fill")

    def test_what_did_not_run_comes_first(self):
        said = self.preview(
            function("%w = mill.weigh %s : !mill.sack", "mill.fill %s with %w : !mill.sack"), "--canonicalize"
        ).stderr
        self.assertIn("folders and patterns of mill.weigh,", said.splitlines()[0])
        self.assertNotIn("already canonical", said)

    def test_a_callee_may_forbid_inlining(self):
        def program(value):
            return f"""mill.shift private @help() attributes {{noinline = {value}}} {{
  mill.rest
  mill.stop
}}
mill.shift @main() {{
  mill.send @help
  mill.stop
}}
"""

        self.assertIn("mill.send @help", self.preview(program("true"), "--inline").stdout)
        self.assertNotIn("@help", self.preview(program("false"), "--inline").stdout)

    def test_a_large_chunk(self):
        text = "".join(SHIFT.replace("@early", f"@f{n}") for n in range(600))
        self.assertEqual(self.preview(text, "--canonicalize").stdout.count("mill.grind fine %grain"), 600)
