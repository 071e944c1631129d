"""Upstream's two requests for bytecode. Saving must never damage a file."""

import base64
import subprocess

from client import REQUEST_FAILED
from document import Document
from lane import PLUGIN, SUM, TOOL
from programs import CRASHES_VERIFIER, SQUARE
from project import ProjectTest

RICH = """\
func.func @f(%a: i32 loc("argument.py":1:2)) {
  %c = arith.constant dense_resource<blob> : tensor<2xi32> loc("model.py":3:4)
  "foo.bar"(%c) <{p = 1, q = 2}> {t = !foo.t<3>} : (tensor<2xi32>) -> ()
  return
}
{-#
  dialect_resources: {builtin: {blob: "0x040000000100000002000000"}},
  external_resources: {elsewhere: {key: "value"}}
#-}
"""


def opt(data, *flags, tool="mlir-opt"):
    command = [tool, "--allow-unregistered-dialect", *flags]
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


class Bytecode(ProjectTest):
    def on_disk(self, data):
        return {"uri": self.project.write("a.mlirbc", data).as_uri()}

    def open_and_save(self, data):
        uri = self.on_disk(data)["uri"]
        text = self.client.request("mlir/convertFromBytecode", {"uri": uri})["output"]
        document = Document(self.client, text, uri.replace("file://", "mlird-bytecode:"))
        return base64.b64decode(self.client.request("mlir/convertToBytecode", {"uri": document.uri})["output"])

    def assert_saving_keeps(self, text, tool="mlir-opt"):
        data = opt(text.encode(), "--emit-bytecode", tool=tool)
        before, after = (opt(each, "--mlir-print-debuginfo", tool=tool) for each in (data, self.open_and_save(data)))
        self.assertEqual(after.decode(), before.decode())

    def test_the_version_is_kept(self):
        for settings in {}, {"optTool": TOOL}:
            self.open("", **settings)
            data = opt(SQUARE.encode(), "--emit-bytecode", "--emit-bytecode-version=1")
            self.assertEqual(self.open_and_save(data)[:5], data[:5])

    def test_locations_resources_and_unknown_ops_are_kept(self):
        self.open("")
        self.assert_saving_keeps(RICH)

    def test_through_a_tool(self):
        self.open("", optTool=TOOL)
        self.assert_saving_keeps(SUM, TOOL)

    def test_through_a_plugin(self):
        self.open("", dialectPlugins=[PLUGIN])
        self.assert_saving_keeps(SUM, TOOL)

    def test_properties_that_only_their_dialect_can_read_are_refused(self):
        self.open("")
        data = opt(b'memref.global "private" @g : memref<2xi32>', "--emit-bytecode").replace(b"memref", b"theirs")
        self.assertIn("theirs", self.client.error("mlir/convertFromBytecode", self.on_disk(data))["message"])

    def test_damaged_files(self):
        self.open("")
        data = opt(RICH.encode(), "--emit-bytecode")
        for damaged in (b"", b"garbage", data[:4], data[:40], data[:-1], data[:4] + b"\x7f" + data[5:]):
            with self.subTest(damaged[:8]):
                error = self.client.error("mlir/convertFromBytecode", self.on_disk(damaged))
                self.assertEqual(error["code"], REQUEST_FAILED)

    def test_texts_that_cannot_be_saved(self):
        self.open("")
        for text, reason in [
            (SQUARE.replace("mulf", "muli"), "must be signless-integer-like"),
            (SQUARE + "// -----\n", "several chunks"),
            (SUM, "lane"),
            (CRASHES_VERIFIER, "crashes"),
        ]:
            with self.subTest(reason):
                uri = self.project.open(self.client, text).uri
                self.assertIn(reason, self.client.error("mlir/convertToBytecode", {"uri": uri})["message"])
