"""From an op or a pass to the rest of a workspace that is neither built nor configured."""

import json
import subprocess
from pathlib import Path
from urllib.parse import unquote

from client import SERVER, eventually
from project import ProjectTest


def dialect(name, more=""):
    title = name.title()
    return f"""include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def {title}_Dialect : Dialect {{ let name = "{name}"; let cppNamespace = "::shop::{name}"; }}
def {title}_AddOp : Op<{title}_Dialect, "add"> {{
  let description = [{{ Use `{name}.add` to add. }}];
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$sum);
  let hasCustomAssemblyFormat = 1;
}}
{more}"""


FILES = {
    ".git/HEAD": "",
    ".gitignore": "/out/\n*.gen.cpp\n",
    "include/acme/Acme.td": dialect(
        "acme",
        'def Acme_IdleOp : Op<Acme_Dialect, "idle">;\n'
        'def Acme_CellType : TypeDef<Acme_Dialect, "Cell"> { let mnemonic = "cell"; }\n',
    ),
    "include/bolt/Bolt.td": dialect("bolt"),
    "include/acme/Passes.td": """include "mlir/Pass/PassBase.td"
def AcmeFuse : Pass<"acme-fuse"> {
  let summary = "Fuses sums";
  let options = [Option<"depth", "max-depth", "unsigned", "4", "How deep to look">];
}
def AcmeRest : Pass<"acme-rest">;
""",
    "lib/Rules.td": "def Twice : Pat<(Acme_AddOp $a, $a), (Bolt_AddOp $a, $a)>;\n",
    "lib/Acme.cpp": """namespace shop::acme {
LogicalResult AddOp::verify() { // acme's verifier
  return emitOpError("adds ") << count << " values, which is " "too many for a cell";
}
OpFoldResult AddOp::fold(FoldAdaptor) { return {}; }
LogicalResult CellType::verify() { return success(); }
// AddOp::print(
struct Swap : OpRewritePattern<AddOp> {};
template <typename AddOp> struct Any : OpRewritePattern<AddOp> {};
}
namespace shop::bolt {
LogicalResult AddOp::verify() { return success(); } // bolt's verifier
}
""",
    "lib/Lower.cpp": """using namespace shop;
namespace sa = shop::acme;
struct ToBolt : OpConversionPattern<sa::AddOp> {};
struct FromBolt : OpConversionPattern<bolt::AddOp> {};
void populate() { patterns.add<Generic<acme::AddOp, bolt::AddOp>>(context); log("acme.add"); }
struct Fuse : impl::AcmeFuseBase<Fuse> {
  void runOnOperation() override;
};
void Fuse::runOnOperation() {}
static PassPipelineRegistration<> all("acme-all", "Runs everything", build);
static cl::opt<bool> fast("acme-fused");
""",
    "lib/Stale.gen.cpp": "void shop::acme::AddOp::print() {}\n",
    "out/Copy.cpp": "void shop::acme::AddOp::print() {}\n",
    "test/other.mlir": """// RUN: acme-opt %s --pass-pipeline='builtin.module(acme-fuse)' --acme-fuse-more
// CHECK: "é" acme.add
// CHECK: acme.addx my_acme.add
func.func @g(%x: i32) {
  %s = acme.add <%x | %x> : i32
  return
}
""",
}
TEST = """// RUN: acme-opt %s --acme-fuse --acme-all | FileCheck %s
func.func @f(%a: i32, %c: !acme.cell) {
  // CHECK: bolt.add
  // expected-error @+1 {{op adds 3 values, which is too many}}
  %sum = acme.add <%a | %a> : i32
  return
}
"""


class Workspace(ProjectTest):
    def setUp(self):
        super().setUp()
        for name, text in {**FILES, "test.mlir": TEST}.items():
            self.project.write(name, text)
        self.document = self.open_loaded(TEST)

    def open_loaded(self, text, *more, **settings):
        document = self.open(text, *more, **settings)
        document.diagnostics()
        return document

    def lines(self, locations):
        """Each from where it starts."""
        texts = lambda uri: Path(unquote(uri[7:])).read_text().split("\n")
        return [
            texts(each["uri"])[each["range"]["start"]["line"]][each["range"]["start"]["character"] :]
            for each in locations
        ]

    def words(self, feature, needle, after=""):
        return [
            line.split("(")[0].split("<")[0].split()[0]
            for line in self.lines(self.document.ask_at(feature, needle, after))
        ]

    def find(self, *arguments):
        done = subprocess.run(
            [SERVER, "find", "--format=json", *arguments], cwd=self.project.folder, capture_output=True
        )
        return json.loads(done.stdout)

    def test_the_implementation_of_an_op_and_not_of_its_namesake(self):
        self.assertEqual(
            self.words("implementation", "acme.add"), ["verify", "fold", "Swap", "Generic", "Twice", "ToBolt"]
        )
        self.assertIn("acme's", self.lines(self.document.ask_at("implementation", "acme.add"))[0])
        self.assertEqual(self.words("implementation", "bolt.add"), ["verify", "FromBolt"])
        self.assertEqual(self.words("implementation", "!acme.cell"), ["verify"])

    def test_a_pattern_that_specializes_a_template(self):
        self.project.write("lib/One.cpp", "template <> R Convert<shop::acme::AddOp>::matchAndRewrite(X x) const {}")
        self.assertIn(("conversion", "Convert"), [(row["role"], row["text"]) for row in self.find("acme.add")])

    def test_what_tokens_cannot_tell_is_a_guess(self):
        self.project.write(
            "lib/Both.cpp", "using namespace acme; using namespace bolt;\nstruct Either : OpRewritePattern<AddOp> {};"
        )
        self.assertEqual([row["text"] for row in self.find("acme.add") if row["guess"]], ["Either"])

    def test_hover_links(self):
        links = eventually(lambda: "tests" in (hover := self.document.hover("acme.add")) and hover.split("\n")[0])
        self.assertRegex(
            links, r"^\[verifier\]\(file:\S*/lib/Acme.cpp#L2\), \[folder\].*3 patterns.*1 conversion.*, 2 tests$"
        )

    def test_references_have_the_tests_first_and_follow_edits_and_the_disk(self):
        files = lambda: [each["uri"].rpartition("/")[2] for each in self.document.ask_at("references", "acme.add")]
        self.assertEqual(files()[:3], ["test.mlir", "other.mlir", "other.mlir"])
        self.assertEqual(set(files()[3:]), {"Acme.cpp", "Lower.cpp", "Rules.td", "Acme.td"})
        self.project.write("new/third.mlir", "acme.add")
        (self.project.folder / "test/other.mlir").unlink()
        self.document.replace("bolt.add", "acme.add")
        self.assertEqual(files()[:3], ["third.mlir", "test.mlir", "test.mlir"])

    def test_exclude(self):
        self.document = self.open_loaded(TEST, exclude=["lib/L*.cpp", "**/Rules.td"])
        self.assertEqual(self.words("implementation", "acme.add"), ["verify", "fold", "Swap"])

    def test_passes(self):
        self.assertIn("Fuses sums", self.document.hover("acme-fuse"))
        self.assertEqual(self.lines(self.document.ask_at("definition", "acme-fuse"))[0][:12], "def AcmeFuse")
        self.assertEqual(self.lines(self.document.ask_at("implementation", "acme-fuse")), ["runOnOperation() {}"])
        self.assertIn("Runs everything", self.document.hover("acme-all"))
        self.assertIn("acme-rest", str(self.client.request("mlird/passes", self.document.params())))
        said = self.client.error("mlird/preview", self.document.params(transform="pipeline", pipeline="acme-fuse"))
        self.assertIn("only its own tool", said["message"])
        self.document.replace("--acme-all", "--cse")
        self.assertIn("def CSE", self.lines(self.document.ask_at("definition", "cse"))[0])

    def test_slips_in_a_run_line(self):
        for flag, wanted in [
            ("--acme-fuse=max-depth=2 --acme-fused --acme-unheard-of", None),
            ("--acme-fues", "Did you mean 'acme-fuse'?"),
            ("--acme-fuse=max-dept=2", "Did you mean 'max-depth'?"),
            ("--acme-fuse=max-depth=-2", "not negative"),
        ]:
            with self.subTest(flag):
                self.document.send(self.document.splice(0, len(self.document.text), TEST.replace("--acme-fuse", flag)))
                said = [each["message"] for each in self.document.diagnostics() if each["code"] == "misspelled-pass"]
                self.assertEqual([wanted in each for each in said], [True] if wanted else [])

    def test_check_lines_are_ir(self):
        self.assertIn("bolt.add", self.document.hover("bolt.add"))
        self.assertIn("Bolt_AddOp", self.lines(self.document.ask_at("definition", "bolt.add"))[0])
        self.document.replace("bolt.add", "acme.i")
        items = self.document.ask("completion", position=self.document.range_of("acme.i")["end"])["items"]
        self.assertEqual([item["label"] for item in items], ["acme.idle"])

    def test_a_check_not_that_cannot_fail(self):
        for pattern, warns in [
            ("acme.idel", 1),
            ("acme.gone", 1),
            ("acme.id", 0),
            ("acme.x{{.*}}", 0),
            ("acme.lhs", 0),
            ("arith.adi", 1),
        ]:
            with self.subTest(pattern):
                text = TEST.replace("CHECK: bolt.add", "CHECK-NOT: " + pattern)
                self.document.send(self.document.splice(0, len(self.document.text), text))
                self.assertEqual(sum(each["code"] == "vacuous-check" for each in self.document.diagnostics()), warns)

    def test_an_expected_error_and_a_complaint_lead_to_their_source(self):
        self.assertEqual(self.words("definition", "too many"), ["emitOpError"])
        complaint = "<stdin>:5:10: error: 'acme.add' op adds 7 values, which is too many for a cell"
        self.project.script(
            "acme-opt", f'grep -q "acme.add" || exec echo "module {{}}"; echo "{complaint}" >&2; exit 1'
        )
        related = {"textDocument": {"publishDiagnostics": {"relatedInformation": True}}}
        document = self.open(TEST.replace("expected-error", "no"), related, optTool="acme-opt")
        (link,) = eventually(
            lambda: [link for each in document.diagnostics() for link in each.get("relatedInformation", [])]
        )
        self.assertEqual((link["message"], self.lines([link["location"]])[0][:11]), ("emitted here", "emitOpError"))

    def test_a_pattern_leads_to_its_class(self):
        self.assertEqual(
            self.lines(self.client.request("mlird/findClass", self.document.params(name="Swap")))[0][:6], "Swap :"
        )

    def test_examples_supply_a_snippet(self):
        position = self.document.range_of("acme.add")["start"]
        uses = self.client.request("mlird/uses", self.document.params(position=position, kind="examples"))["uses"]
        self.assertEqual([each["text"] for each in uses], ["%s = acme.add <%x | %x> : i32"])
        snippets = {"textDocument": {"completion": {"completionItem": {"snippetSupport": True}}}}
        document = self.open_loaded(TEST.replace("<%a | %a> : i32", ""), snippets)
        after = document.range_of("acme.add ")["end"]
        eventually(lambda: "<${1:%x} | ${1:%x}> : i32" in str(document.ask("completion", position=after)))

    def test_workspace_symbols(self):
        names = [each["name"] for each in self.client.request("workspace/symbol", {"query": "acme"})]
        self.assertEqual(sorted(names), ["!acme.cell", "acme-all", "acme-fuse", "acme-rest", "acme.add", "acme.idle"])

    def test_rename_an_op(self):
        changes = self.document.ask_at("rename", "acme.add", newName="acme.plus")["changes"]
        edited = {
            uri.rpartition("/")[2]: [(self.lines([{**each, "uri": uri}])[0][:8], each["newText"]) for each in edits]
            for uri, edits in changes.items()
        }
        whole = ("acme.add", "acme.plus")
        self.assertEqual(
            edited, {"Acme.td": [('add"> {', "plus"), whole], "other.mlir": [whole, whole], "test.mlir": [whole]}
        )
        self.assertIn("lib/Lower.cpp:5", self.client.take_call("window/showMessage")["params"]["message"])
        position = self.document.range_of("acme.add")["start"]
        for name in ("idle", "no good"):
            self.client.error("textDocument/rename", self.document.params(position=position, newName=name))

    def test_the_rename_of_an_op_is_shown_for_review_with_its_edits_chosen(self):
        edit = {"documentChanges": True, "changeAnnotationSupport": {}}
        document = self.open_loaded(TEST, {"workspace": {"workspaceEdit": edit}})
        renaming = document.ask_at("rename", "acme.add", newName="acme.plus")
        asks = {
            (bool(each["newText"]), renaming["changeAnnotations"][each["annotationId"]]["needsConfirmation"])
            for change in renaming["documentChanges"]
            for each in change["edits"]
        }
        self.assertEqual(asks, {(True, False), (False, True)})

    def test_the_first_completion_of_a_dialect_in_a_check_line_waits_for_it(self):
        document = self.open("// RUN: mlir-opt %s | FileCheck %s\n// CHECK: x\n")
        document.diagnostics()
        document.replace("CHECK: x", "CHECK: bolt.")
        items = document.ask("completion", position=document.range_of("bolt.")["end"])["items"]
        self.assertEqual([item["label"] for item in items], ["bolt.add"])

    def test_a_class_that_only_a_header_makes_visible_is_a_guess(self):
        self.project.write("lib/Far.cpp", '#include "All.h"\nstruct Far : OpConversionPattern<AddOp> {};\n')
        document = self.open_loaded(TEST)
        place = document.params(position=document.range_of("acme.add")["start"], kind="implementation")
        guesses = [use["text"] for use in self.client.request("mlird/uses", place)["uses"] if use["isGuess"]]
        self.assertEqual(guesses, ["Far"])

    def test_find_untested(self):
        self.assertEqual([row["text"] for row in self.find("--untested")], ["acme.idle", "acme-rest"])

    def test_the_command_for_a_debugger(self):
        tool = self.project.script("build/bin/acme-opt", "cat")
        command = {"command": "mlird.debugTest", "arguments": [self.document.params(line=0)]}
        debug = self.client.request("workspace/executeCommand", command)
        arguments = [str(self.project.folder / "test.mlir"), "--acme-fuse", "--acme-all", "--mlir-disable-threading"]
        self.assertEqual((debug["program"], debug["arguments"]), (str(tool), arguments))
