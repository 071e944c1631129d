"""Editing `.td` files, in a project that is neither built nor configured."""

import subprocess
from pathlib import Path
from urllib.parse import unquote, urlparse

from client import SERVER
from document import ERROR, INFORMATION
from project import ProjectTest

BASE = """include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Kiln_Dialect : Dialect { let name = "kiln"; let cppNamespace = "::kiln"; }
class Kiln_Op<string mnemonic, list<Trait> traits = []> : Op<Kiln_Dialect, mnemonic, traits>;
"""
OPS = """include "kiln/Base.td"
def Kiln_GlazeOp : Kiln_Op<"glaze"> {
  let summary = "Coats a pot";
  let arguments = (ins AnyType:$pot, I32:$layers);
  let assemblyFormat = "$pot `,` $layers attr-dict `:` type($pot)";
}
"""
TEST = """func.func @f(%x: f32, %n: i32) {
  kiln.glaze %x, %n {wet} : f32
  return
}
"""
EDITOR = {
    "textDocument": {"codeAction": {"codeActionLiteralSupport": {}}},
    "workspace": {"applyEdit": True},
}


class TableGenTest(ProjectTest):
    def setUp(self):
        super().setUp()
        files = {
            ".git/HEAD": "",
            "include/kiln/Base.td": BASE,
            "include/kiln/Ops.td": OPS,
            "test/glaze.mlir": TEST,
            "lib/Kiln.cpp": "LogicalResult kiln::GlazeOp::verify() { return success(); }\n",
        }
        for name, text in files.items():
            self.project.write(name, text)
        self.client = self.connect(EDITOR, rootUri=self.project.folder.as_uri())

    def edit(self, text=OPS, name="Ops.td"):
        return self.project.open(self.client, text, "include/kiln/" + name)

    def command(self, name, document):
        place = document.params(position=document.range_of("Kiln_GlazeOp")["start"])
        return self.client.request("workspace/executeCommand", {"command": name, "arguments": [place]})


class Errors(TableGenTest):
    def assert_fixes(self, old, new, needle, title):
        document = self.edit(OPS.replace(old, new))
        (error,) = document.diagnostics()
        self.assertEqual((error["severity"], error["range"]["start"]["line"]), (ERROR, document.line_of(needle)))
        fixed = document.apply(title, needle)
        document.send({"text": fixed})
        self.assertEqual(document.diagnostics(), [], fixed)
        document.close()
        self.client.unclaimed.clear()

    def test_each_error_has_a_fix_that_works(self):
        self.assert_fixes("I32:", "I332:", "I332", "Change to I32")
        self.assert_fixes("$layers attr", "$layer attr", "$layer ", "Change to")
        self.assert_fixes('"glaze">', '"glaze", [Pure]>', "Pure", "Include")
        self.assert_fixes(" attr-dict", "", "assemblyFormat", "Add attr-dict")
        self.assert_fixes(" `:` type($pot)", "", "assemblyFormat", "Add type($pot)")

    def test_an_error_stands_inside_its_string_however_the_file_is_saved(self):
        broken = OPS.replace("type($pot)", "type($jug)")
        for text in broken, "\ufeff// é\r\n" + broken.replace("\n", "\r\n").replace("  ", "\t").rstrip():
            document = self.edit(text)
            self.assertEqual(document.error_ranges(), [document.range_of("$jug")])

    def test_errors_in_two_records_both_show(self):
        other = OPS.partition("\n")[2].replace("laze", "rind").replace("AnyType", "AnyTipe")
        document = self.edit(OPS.replace(" attr-dict", "") + other)
        document.await_error_lines(document.line_of("assemblyFormat"), document.line_of("AnyTipe"))

    def test_an_unfinished_record_leaves_the_guard_alone(self):
        (error,) = self.edit(f'#ifndef OPS\n#define OPS\n{OPS}def Half : Kiln_Op<"half">\n#endif\n').diagnostics()
        self.assertNotIn("endif", error["message"])

    def test_a_wrong_pattern(self):
        text = 'include "mlir/IR/PatternBase.td"\n' + OPS + "def : Pat<(Kiln_GlazeOp $a), (Kiln_GlazeOp $a, $a)>;\n"
        document = self.edit(text)
        document.await_error_lines(document.line_of("Pat<"))

    def test_an_op_of_upstream_may_have_other_arguments_in_the_project(self):
        includes = 'include "mlir/IR/PatternBase.td"\ninclude "mlir/Dialect/Arith/IR/ArithOps.td"\n'
        pattern = "def : Pat<(Arith_AddFOp $a, $b, $flags, $mode), (replaceWithValue $a)>;\n"
        self.edit(includes + pattern).await_codes("tablegen-unknown")

    def test_a_fragment_is_judged_through_its_includer(self):
        fragment = OPS.partition("\n")[2]
        self.project.write("include/kiln/Part.td", fragment)
        self.project.write("include/kiln/Ops.td", 'include "kiln/Base.td"\ninclude "kiln/Part.td"\n')
        document = self.edit(fragment, "Part.td")
        self.assertEqual(document.diagnostics(), [])
        document.replace("type($pot)", "type($jug)")
        self.assertEqual(document.error_ranges(), [document.range_of("$jug")])

    def test_an_include_that_only_an_includer_has(self):
        pure = OPS.replace('"glaze">', '"glaze", [Pure]>')
        self.project.write(
            "include/kiln/All.td", 'include "mlir/Interfaces/SideEffectInterfaces.td"\ninclude "kiln/Ops.td"'
        )
        document = self.edit(pure)
        self.assertIn("only as a part of All.td", document.await_codes("tablegen-unknown")[0]["message"])
        self.project.write("include/kiln/CMakeLists.txt", "set(LLVM_TARGET_DEFINITIONS Ops.td)")
        document.replace("Coats", "Covers")
        document.await_codes("tablegen")

    def test_what_is_not_checked_out_is_no_error(self):
        text = 'include "oven/Oven.td"\n' + OPS.replace('"glaze">', '"glaze", [Oven_Hot]>')
        self.assertEqual({each["severity"] for each in self.edit(text).diagnostics()}, {INFORMATION})

    def test_a_format_that_cannot_be_read_back(self):
        shelf = """def Kiln_ShelfAttr : AttrDef<Kiln_Dialect, "Shelf"> {
  let mnemonic = "shelf";
  let parameters = (ins "int":$level, OptionalParameter<"::mlir::Attribute">:$owner, DefaultValuedParameter<"int", "0">:$slot);
  let assemblyFormat = "`<` $level (`,` $owner^)? (`,` `slot` `=` $slot^)? `>`";
}
"""
        document = self.edit(OPS + shelf)
        document.await_codes("unreadable-format")
        document.replace("(`,` `slot`", "(`slot`")
        document.await_codes()

    def test_an_example_that_no_longer_parses(self):
        example = "let description = [{\n```mlir\nkiln.glaze %a, %b : f32\n```\n}];\n  let summary"
        document = self.edit(OPS.replace("let summary", example))
        document.await_codes()
        document.replace("`,`", "`with`")
        document.await_codes("stale-example")
        document.send({"text": document.text + 'def Bad : Kiln_Op<"bad"> { let assemblyFormat = "$x"; }'})
        document.await_codes("stale-example", "tablegen")

    def test_a_file_that_includes_itself_ends(self):
        self.project.write("include/kiln/Loop.td", 'include "kiln/Loop.td"\n')
        self.assertEqual(len(self.edit('include "kiln/Loop.td"\n', "Loop.td").diagnostics()), 1)

    def test_in_a_terminal(self):
        path = self.project.write("include/kiln/Ops.td", OPS.replace("type($pot)", "type($jug)"))
        run = subprocess.run([SERVER, "check", path], capture_output=True, text=True)
        self.assertEqual(run.returncode, 1)
        self.assertIn("Ops.td:5:61: error", run.stdout + run.stderr)


class Reading(TableGenTest):
    def setUp(self):
        super().setUp()
        self.document = self.edit(OPS + "def Broken : {\n")

    def files(self, feature, needle):
        return [each["uri"].rpartition("/")[2] for each in self.document.ask_at(feature, needle)]

    def labels(self, old, new):
        self.document.replace(old, new)
        end = self.document.position(self.document.text.index(new) + len(new))
        return [item["label"] for item in self.document.ask("completion", position=end)["items"]]

    def test_hover_shows_what_a_record_comes_to(self):
        hover = self.document.hover("Kiln_GlazeOp")
        for part in "kiln.glaze", "Coats a pot", "opDialect = Kiln_Dialect":
            self.assertIn(part, hover)

    def test_definitions_and_links(self):
        self.assertEqual(self.files("definition", "Kiln_Op"), ["Base.td"])
        self.assertEqual(self.files("definition", "I32"), ["CommonTypeConstraints.td"])
        self.assertEqual(
            self.document.ask_at("definition", "pot", after="assemblyFormat"),
            [self.document.location_of("pot", after="AnyType")],
        )
        (link,) = self.document.ask("documentLink")
        self.assertEqual(link["target"], (self.project.folder / "include/kiln/Base.td").as_uri())

    def test_from_an_op_to_its_tests_and_its_code(self):
        self.assertEqual(self.files("references", "Kiln_GlazeOp")[0], "glaze.mlir")
        self.assertEqual(self.files("implementation", "Kiln_GlazeOp"), ["Kiln.cpp"])
        self.assertEqual(set(self.files("references", "Kiln_Op")), {"Base.td", "Ops.td"})

    def test_the_shape(self):
        self.assertEqual(self.document.ask("documentSymbol")[0]["name"], "Kiln_GlazeOp")
        self.assertEqual(self.document.ask("foldingRange")[0]["startLine"], 1)
        self.assertTrue(self.document.ask("semanticTokens/full")["data"])

    def test_a_request_that_only_mlir_has_is_answered_with_nothing(self):
        self.assertIsNone(self.document.ask("formatting"))

    def test_completion_of_names(self):
        self.assertIn("Commutative", self.labels('"glaze"', '"glaze", [Commu'))

    def test_completion_of_fields(self):
        self.assertIn("hasFolder", self.labels("let summary", "let hasFo"))

    def test_completion_in_a_format(self):
        self.assertEqual(self.labels('"$pot', '"$')[:2], ["$pot", "$layers"])

    def test_completion_in_a_format_that_is_not_finished(self):
        self.document.replace(OPS.split("\n")[4], 'let assemblyFormat = "x"')
        self.assertEqual(self.labels('"x', '"$')[:2], ["$pot", "$layers"])

    def test_completion_of_includes(self):
        self.document.diagnostics()
        self.assertIn("Base.td", self.labels('"kiln/Base.td', '"kiln/B'))

    def test_signature_help(self):
        (signature,) = self.document.ask_at("signatureHelp", 'glaze"')["signatures"]
        self.assertEqual(signature["parameters"][0]["label"], "string mnemonic")


class Loop(TableGenTest):
    def test_an_unsaved_record_judges_the_open_tests_until_it_is_closed(self):
        test, ops = self.project.open(self.client, TEST, "test/glaze.mlir"), self.edit()
        test.await_error_lines()
        ops.replace("`,`", "`with`")
        test.await_error_lines(1)
        ops.close()
        test.await_error_lines()

    def test_an_unsaved_class_judges_the_files_that_include_it(self):
        base, ops = self.edit(BASE, "Base.td"), self.edit()
        ops.await_codes()
        base.replace("string mnemonic", "int size, string mnemonic")
        ops.await_error_lines(1)

    def test_the_generated_code(self):
        uri = self.command("mlird.showGeneratedCpp", self.edit())["uri"]
        self.assertIn("GlazeOp::verifyInvariants", Path(unquote(urlparse(uri).path)).read_text())

    def test_the_tests_that_a_change_breaks(self):
        self.project.write("test/already.mlir", TEST.replace("%n {wet}", "%x"))
        ops = self.edit()
        self.assertEqual(self.command("mlird.checkUses", ops), {"tests": 2, "broken": []})
        ops.replace("AnyType", "AnyInteger")
        broken = [each["uri"].rpartition("/")[2] for each in self.command("mlird.checkUses", ops)["broken"]]
        self.assertEqual(broken, ["glaze.mlir"])

    def test_uses_are_rewritten_in_a_new_format(self):
        ops = self.edit()
        titles = lambda: [lens["command"]["title"] for lens in ops.ask("codeLens")]
        self.assertEqual(titles(), ["Generated C++", "Check its tests"])
        ops.replace("$pot `,` $layers attr-dict `:` type($pot)", "$layers `on` `(` $pot `:` type($pot) `)` attr-dict")
        self.assertIn("Rewrite its uses", titles())
        self.command("mlird.rewriteUses", ops)
        (edits,) = self.client.take_call("workspace/applyEdit")["params"]["edit"]["changes"].values()
        test = self.project.open(self.client, TEST, "test/glaze.mlir")
        self.assertEqual(test.edited(edits), TEST.replace("%x, %n {wet} : f32", "%n on(%x : f32) {wet}"))
        ops.replace("I32", "I64")
        self.assertNotIn("Rewrite its uses", titles())

    def test_uses_are_rewritten_once(self):
        listed = OPS.replace("$pot `,` $layers", "operands")
        self.project.write("include/kiln/Ops.td", listed)
        ops = self.edit(listed.replace("operands", "$layers `,` $pot"))
        test = self.project.open(self.client, TEST, "test/glaze.mlir")
        self.assertEqual(self.command("mlird.rewriteUses", ops), {"files": 1})
        (edits,) = self.client.take_call("workspace/applyEdit")["params"]["edit"]["changes"].values()
        self.assertEqual(test.edited(edits), TEST.replace("%x, %n", "%n, %x"))
        test.send({"text": test.edited(edits)})
        self.assertEqual(self.command("mlird.rewriteUses", ops), {"files": 0})

    def test_the_server_for_pdll(self):
        path = self.project.write("lib/rules.pdll", '#include "kiln/Ops.td"\n')
        server = self.client.request("mlird/pdllServer", {"textDocument": {"uri": path.as_uri()}})
        self.assertIn(str(self.project.folder / "include"), server["includeFolders"])
        subprocess.run([server["program"], "--version"], check=True, capture_output=True)
