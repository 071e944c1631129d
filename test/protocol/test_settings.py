"""Where settings come from, what is said of their mistakes, and what runs without trust."""

from document import Document
from lane import BAD_MASK, PLUGIN, TOOL
from programs import SQUARE
from project import SETTINGS, ProjectTest


class Settings(ProjectTest):
    def mistakes(self):
        """The next problems of the settings file, as lines and messages."""
        uri = (self.project.folder / SETTINGS).as_uri()
        found = self.client.take(lambda message: message.get("params", {}).get("uri") == uri)["params"]["diagnostics"]
        return sorted((each["range"]["start"]["line"], each["message"]) for each in found)

    def test_they_are_followed_as_they_come_and_go(self):
        document = self.open(BAD_MASK)
        document.await_codes("unknown-dialect")
        file = self.project.configure(dialectPlugins=[PLUGIN])
        document.await_codes("verify")
        file.unlink()
        document.await_codes("unknown-dialect")

    def test_mistakes_are_on_their_lines_until_they_are_mended(self):
        self.project.write(SETTINGS, '\ufeff{\r\n"optTol": "x",\r\n"irdl": "x",\r\n"tablegen": [\r\n"x.td"]}')
        self.open(SQUARE)
        expected = [
            (1, "there is no setting 'optTol'\nDid you mean 'optTool'?"),
            (2, "'irdl' must be a list of strings"),
            (4, f"tablegen: there is no {self.project.folder}/x.td"),
        ]
        self.assertEqual(self.mistakes(), expected)
        self.project.write(SETTINGS, '{\n"chip": "gfx942",\n}')
        self.assertRegex(str(self.mistakes()), r"^\[\(2, .this is not JSON")
        self.project.configure()
        self.assertEqual(self.mistakes(), [])

    def test_a_value_under_two_keys(self):
        self.project.write(SETTINGS, '{\n"dialectPlugins": ["x.so"],\n"passPlugins": ["x.so"]}')
        self.open(SQUARE)
        self.assertEqual([line for line, _ in self.mistakes()], [1, 2])

    def test_the_editors_override_the_files(self):
        self.project.configure(optTool="missing")
        client = self.connect(initializationOptions={"trusted": True, "settings": {"optTool": str(TOOL)}})
        document = self.project.open(client, BAD_MASK)
        document.await_codes("tool")
        client.notify("workspace/didChangeConfiguration", {"settings": {"mlird": {"optTool": ""}}})
        document.await_codes("settings", "unknown-dialect")

    def test_each_of_the_editors_folders_has_its_own(self):
        self.project.write("one/lane.so", PLUGIN.read_bytes())
        one, two = ((self.project.folder / name).as_uri() for name in ("one", "two"))
        settings = {"folders": {one: {"dialectPlugins": ["${workspaceFolder}/lane.so"]}, two: {}}}
        folders = [{"uri": uri, "name": ""} for uri in (two, one)]
        client = self.connect(initializationOptions={"trusted": True, "settings": settings}, workspaceFolders=folders)
        self.project.open(client, BAD_MASK, "one/deep/a.mlir").await_codes("verify")
        self.project.open(client, BAD_MASK, "two/a.mlir").await_codes("unknown-dialect")

    def test_a_chip_may_be_generic_or_have_features(self):
        barrier = "func.func @f() {\n  amdgpu.lds_barrier\n  return\n}\n"
        for chip in "gfx9-4-generic", "gfx11-generic", "gfx1100:+wavefrontsize64":
            document = self.open(barrier, chip=chip)
            document.await_codes()
            self.assertIn("s_barrier", str(document.preview("isa")))

    def test_paths_start_at_the_real_folder_of_a_linked_project(self):
        self.project.configure("real", dialectPlugins=["../lane.so"])
        self.project.write("lane.so", PLUGIN.read_bytes())
        (self.project.folder / "links").mkdir()
        (self.project.folder / "links/project").symlink_to("../real")
        client = self.connect(initializationOptions={"trusted": True})
        self.project.open(client, BAD_MASK, "links/project/test.mlir").await_codes("verify")

    def test_each_file_has_the_nearest(self):
        self.project.configure("inner", optTool=TOOL)
        self.project.configure("plain")
        outer = self.open(BAD_MASK, dialectPlugins=[PLUGIN])
        inner, plain = (self.project.open(self.client, BAD_MASK, name) for name in ("inner/a/b.mlir", "plain/c.mlir"))
        outer.await_codes("verify")
        inner.await_codes("tool")
        plain.await_codes("unknown-dialect")
        Document(self.client, BAD_MASK, "untitled:1").await_codes("verify")


class Trust(ProjectTest):
    def test_a_client_can_present_the_message(self):
        self.project.configure(optTool=TOOL)
        client = self.connect(initializationOptions={"presentsTrust": True})
        self.project.open(client, SQUARE)
        self.assertEqual(client.take_call("mlird/needsTrust")["params"], {"skipped": [TOOL.name]})

    def test_nothing_runs_and_one_message_says_so(self):
        mark = self.project.folder / "ran"
        self.project.script("opt", "touch ran")
        self.project.library(
            "p.so", f'#include <stdio.h>\n__attribute__((constructor)) void f() {{fopen("{mark}", "w");}}'
        )
        settings = {"optTool": "opt", "dialectPlugins": ["p.so"], "passPlugins": ["p.so"]}
        first = self.open("// RUN: opt %s\n" + SQUARE, trusted=False, **settings)
        second = self.project.open(self.client, SQUARE.replace("mulf", "muli"), "second.mlir")
        self.client.notify("workspace/didChangeConfiguration", {"settings": {"mlird": {"trusted": True}}})
        second.await_codes("verify")
        first.preview("fold")
        self.client.request("mlird/passes", first.params())
        self.client.request("mlir/convertToBytecode", {"uri": first.uri})

        shown = [each["params"]["message"] for each in self.client.unclaimed if each["method"] == "window/showMessage"]
        self.assertEqual(shown, ["mlird skipped opt, p.so, since the workspace is not trusted."])
        self.assertFalse(mark.exists())
