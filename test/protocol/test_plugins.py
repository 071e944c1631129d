"""Dialects and passes from plugins and IRDL files."""

from client import SERVER, eventually
from lane import BAD_MASK, PLUGIN, SUM, TABLEGEN, check_route
from programs import SQUARE
from project import ProjectTest

ON_LOAD = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n__attribute__((constructor)) void load() {%s}"

IRDL = """\
irdl.dialect @cmath {
  irdl.operation @norm {
    %f32 = irdl.is f32
    irdl.operands(in: %f32)
  }
}
"""
NORM = 'func.func @f(%a: f64) {\n  "cmath.norm"(%a) : (f64) -> ()\n  return\n}\n'


class Plugins(ProjectTest):
    def test_the_route(self):
        check_route(SERVER, {"dialectPlugins": [PLUGIN], "tablegen": [TABLEGEN]})

    def test_a_misspelled_op(self):
        (error,) = self.open(SUM.replace("shuffle", "shufle", 1), dialectPlugins=[PLUGIN]).await_codes("unknown-op")
        self.assertIn("Did you mean 'lane.shuffle'?", error["message"])

    def test_passes(self):
        document = self.open(SUM.replace("xor 1", "xor 5"), dialectPlugins=[PLUGIN], passPlugins=[PLUGIN])
        self.assertIn("lane-split-shuffles", str(self.client.request("mlird/passes", document.params())))
        self.assertIn("xor 4", document.preview("pipeline", pipeline="lane-split-shuffles")["after"])

    def test_the_flags_of_mlir_opt_need_no_trust(self):
        irdl = self.project.write("cmath.mlir", IRDL)
        client = self.launch(SERVER, f"--load-dialect-plugin={PLUGIN}", f"--irdl-file={irdl}")
        client.initialize()
        self.project.open(client, BAD_MASK + NORM).await_codes("verify", "verify")

    def test_a_rebuilt_plugin_is_reloaded(self):
        self.project.write("lane.so", PLUGIN.read_bytes())
        document = self.open(BAD_MASK, dialectPlugins=["lane.so"])
        self.assertIn("reaches outside", document.await_codes("verify")[0]["message"])
        self.project.write("lane.so", PLUGIN.read_bytes().replace(b"reaches outside", b"is far too wide"))
        eventually(lambda: "is far too wide" in document.await_codes("verify")[0]["message"])

    def assert_refused(self, reason):
        """`bad.so` is named, and the plugin after it works."""
        found = self.open(BAD_MASK, dialectPlugins=["bad.so", PLUGIN]).await_codes("settings", "verify")
        self.assertRegex(str(found), "bad.so is not loaded: .*" + reason)

    def test_one_for_another_llvm(self):
        other = self.project.library("other.so", "", "-Wl,-soname,libMLIR.so.19.1")
        self.project.library("bad.so", "", "-Wl,--no-as-needed", other)
        self.assert_refused("built for another LLVM: it needs libMLIR.so.19.1")

    def test_one_that_crashes_when_loaded(self):
        self.project.library("bad.so", ON_LOAD % "abort();")
        self.assert_refused("crashes")

    def test_one_that_is_half_written(self):
        self.project.write("bad.so", PLUGIN.read_bytes()[:100])
        self.assert_refused("")

    def test_one_that_hangs_when_loaded_blocks_nothing(self):
        self.project.library("bad.so", ON_LOAD % "pause();")
        self.assertTrue(self.open(SQUARE, dialectPlugins=["bad.so"]).ask("foldingRange"))
        self.client.request("workspace/symbol", {"query": ""})
        self.assertNotIn("timed out", str(self.client.unclaimed))

    def test_one_that_prints_leaves_the_stream_whole(self):
        # Its entry points are those of the library that it needs.
        self.project.library("noisy.so", ON_LOAD % 'puts("noise"); fflush(stdout);', "-Wl,--no-as-needed", PLUGIN)
        self.open(BAD_MASK, dialectPlugins=["noisy.so"]).await_codes("verify")


class Irdl(ProjectTest):
    def test_it_verifies_without_trust_and_follows_its_file(self):
        self.project.write("cmath.mlir", IRDL)
        document = self.open(NORM, trusted=False, irdl=["cmath.mlir"])
        self.assertEqual(document.await_codes("verify")[0]["message"], "expected 'f32' but got 'f64'")
        self.project.write("cmath.mlir", IRDL.replace("f32", "f64"))
        document.await_codes()
        self.assertIn("cmath.norm", document.preview("canonicalize")["after"])

    def test_a_mistake_is_named(self):
        self.project.write("cmath.mlir", IRDL.replace("operands", "oprands"))
        found = self.open(NORM, irdl=["cmath.mlir"]).await_codes("settings", "unknown-dialect")
        self.assertIn("cmath.mlir is not loaded: line 4: custom op 'irdl.oprands' is unknown", str(found))

    def test_a_file_that_is_named_twice(self):
        self.project.write("cmath.mlir", IRDL)
        self.open(NORM, irdl=["cmath.mlir", "./cmath.mlir"]).await_codes("verify")
