"""The JSON of each feature, for a plain client and for one that declares more."""

from client import ServerTest
from document import Document
from programs import SQUARE

SWIZZLE = """\
func.func @f(%v: i32) -> i32 {
  %r = amdgpu.swizzle_bitmode %v 31 0 1 : i32
  return %r : i32
}
"""
FUNCTION = 12


class FeatureTest(ServerTest):
    def open(self, text=SQUARE, **capabilities):
        document = Document(self.connect({"textDocument": capabilities}), text)
        document.diagnostics()
        return document


class Navigation(FeatureTest):
    def test_definition(self):
        document = self.open()
        self.assertEqual(document.ask_at("definition", "@square", "call"), [document.location_of("@square")])
        self.assertRegex(document.ask_at("definition", "mulf")[0]["uri"], r"^file:///.*/ArithOps\.td$")

    def test_references(self):
        document = self.open()
        both = [document.location_of("%y"), document.location_of("%y", "return %y")]
        self.assertEqual(document.ask_at("references", "%y", context={"includeDeclaration": True}), both)
        self.assertEqual(document.ask_at("references", "%y", context={"includeDeclaration": False}), both[1:])

    def test_highlights(self):
        document = self.open()
        write, read = document.range_of("%y"), document.range_of("%y", "return %y")
        expected = [{"range": write, "kind": 3}, {"range": read, "kind": 2}]
        self.assertEqual(document.ask_at("documentHighlight", "%y"), expected)

    def test_nested_outline(self):
        text = "module @outer {\n" + SQUARE + "}"
        document = self.open(text, documentSymbol={"hierarchicalDocumentSymbolSupport": True})
        (outer,) = document.ask("documentSymbol")
        self.assertEqual(outer["range"], document.range_of(text))
        found = [(child["kind"], child["selectionRange"]) for child in outer["children"]]
        self.assertEqual(found, [(FUNCTION, document.range_of(name)) for name in ("@square", "@main")])

    def test_flat_outline_and_workspace_symbols(self):
        document = self.open()
        square, main = document.ask("documentSymbol")
        self.assertIn("square", square["name"])
        self.assertEqual((square["kind"], square["location"]["uri"]), (FUNCTION, document.uri))
        self.assertEqual(document.client.request("workspace/symbol", {"query": "main"}), [main])

    def test_call_hierarchy(self):
        document = self.open()
        (square,), (main,) = (document.ask_at("prepareCallHierarchy", name) for name in ("@square", "@main"))
        self.assertEqual((square["uri"], square["selectionRange"]), (document.uri, document.range_of("@square")))
        places = [document.range_of("@square", "call")]
        incoming = document.client.request("callHierarchy/incomingCalls", {"item": square})
        self.assertEqual(incoming, [{"from": main, "fromRanges": places}])
        outgoing = document.client.request("callHierarchy/outgoingCalls", {"item": main})
        self.assertEqual(outgoing, [{"to": square, "fromRanges": places}])


class Presentation(FeatureTest):
    def test_hover(self):
        document = self.open(SWIZZLE)
        hover = document.ask_at("hover", "swizzle")
        self.assertEqual(hover["range"], document.range_of("amdgpu.swizzle_bitmode"))
        self.assertEqual(hover["contents"]["kind"], "markdown")
        self.assertIn("xor_mask", hover["contents"]["value"])

    def test_semantic_tokens(self):
        document = self.open()
        legend = document.client.capabilities["semanticTokensProvider"]["legend"]

        def decode(result):
            line = column = 0
            for down, right, length, kind, _ in zip(*[iter(result["data"])] * 5, strict=True):
                line, column = line + down, right + (0 if down else column)
                yield line, SQUARE.splitlines()[line][column : column + length], legend["tokenTypes"][kind]

        tokens = list(decode(document.ask("semanticTokens/full")))
        self.assertLessEqual({(0, "@square", "function"), (1, "%v", "parameter"), (6, "%y", "variable")}, set(tokens))
        some = decode(document.ask("semanticTokens/range", range=document.range_of("return %y : f32")))
        self.assertEqual(list(some), [token for token in tokens if token[0] == 6])

    def test_inlay_hints_and_their_switch(self):
        document = Document(self.connect({"workspace": {"inlayHint": {"refreshSupport": True}}}), SWIZZLE)
        hints = document.ask("inlayHint", range=document.range_of(SWIZZLE))
        self.assertEqual([hint["label"] for hint in hints], ["and:", "or:", "xor:"])
        position = document.range_of("31")["start"]
        self.assertEqual(hints[0], {"position": position, "label": "and:", "kind": 2, "paddingRight": True})
        settings = {"mlird": {"inlayHints": {"attributeNames": False}}}
        document.client.notify("workspace/didChangeConfiguration", {"settings": settings})
        self.assertIn("id", document.client.take_call("workspace/inlayHint/refresh"))
        self.assertEqual(document.ask("inlayHint", range=document.range_of(SWIZZLE)), [])

    def test_folding(self):
        folds = self.open(foldingRange={"lineFoldingOnly": True}).ask("foldingRange")
        self.assertEqual(folds, [{"startLine": 0, "endLine": 2}, {"startLine": 4, "endLine": 6}])

    def test_selection_ranges(self):
        document = self.open()
        (selection,) = document.ask("selectionRange", positions=[document.range_of("product")["start"]])
        chain = []
        while selection:
            chain.append(selection["range"])
            selection = selection.get("parent")
        self.assertEqual(chain[0], document.range_of("%product"))
        self.assertIn(document.range_of("%product = arith.mulf %v, %v : f32"), chain[1:])


class Editing(FeatureTest):
    def complete_swizzle(self, **capabilities):
        document = self.open("func.func @f(%v: i32) {\n  %r = swiz\n  return\n}\n", **capabilities)
        result = document.ask("completion", position=document.range_of("swiz")["end"])
        self.assertIsInstance(result["isIncomplete"], bool)
        (item,) = [each for each in result["items"] if each["label"] == "amdgpu.swizzle_bitmode"]
        self.assertEqual(item["textEdit"]["range"], document.range_of("swiz"))
        self.assertEqual(item["documentation"]["kind"], "markdown")
        return item

    def test_plain_completion(self):
        item = self.complete_swizzle()
        self.assertEqual(item["textEdit"]["newText"], item["label"])
        self.assertNotIn("insertTextFormat", item)

    def test_snippet_completion(self):
        item = self.complete_swizzle(completion={"completionItem": {"snippetSupport": True}})
        self.assertEqual(item["insertTextFormat"], 2)
        self.assertIn("${1:", item["textEdit"]["newText"])

    def test_completion_details_beside_the_label(self):
        item = self.complete_swizzle(completion={"completionItem": {"labelDetailsSupport": True}})
        self.assertEqual(item["labelDetails"], {"description": item["detail"]})

    def test_docs_of_completions_are_sent_when_asked_for(self):
        resolves = {"completionItem": {"resolveSupport": {"properties": ["documentation"]}}}
        document = self.open("ar", completion=resolves)
        items = document.ask("completion", position=document.position(2))["items"]
        self.assertEqual([item for item in items if "documentation" in item], [])
        resolved = document.client.request("completionItem/resolve", items[-1])
        self.assertIn(items[-1]["label"], resolved["documentation"]["value"])

    def active_parameter(self, **capabilities):
        result = self.open(SWIZZLE, **capabilities).ask_at("signatureHelp", " : i32", "31")
        signature = result["signatures"][result["activeSignature"]]
        return signature["label"], signature["parameters"][result["activeParameter"]]["label"]

    def test_signature_help_lists_no_parameter_if_none_is_active(self):
        result = self.open(SWIZZLE).ask_at("signatureHelp", "32", " : i32")
        self.assertEqual((result["signatures"][0]["parameters"], result.get("activeParameter")), ([], None))

    def test_signature_help(self):
        label, parameter = self.active_parameter()
        self.assertIn("xor_mask", parameter)
        offsets = {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}}
        _, (begin, end) = self.active_parameter(signatureHelp=offsets)
        self.assertEqual(label[begin:end], parameter)

    def test_rename(self):
        document = self.open(rename={"prepareSupport": True})
        self.assertEqual(document.client.capabilities["renameProvider"], {"prepareProvider": True})
        self.assertEqual(document.ask_at("prepareRename", "%y"), document.range_of("y"))
        places = [document.range_of("%y"), document.range_of("%y", "return %y")]
        edits = [{"range": place, "newText": "%z"} for place in places]
        self.assertEqual(document.ask_at("rename", "%y", newName="z"), {"changes": {document.uri: edits}})

    def test_rename_names_the_version(self):
        document = Document(self.connect({"workspace": {"workspaceEdit": {"documentChanges": True}}}), SQUARE)
        (change,) = document.ask_at("rename", "%y", newName="z")["documentChanges"]
        self.assertEqual((change["textDocument"], len(change["edits"])), ({"uri": document.uri, "version": 1}, 2))

    def test_an_unsure_rename_needs_confirmation(self):
        text = "%x = acme.new\nacme.with %x = 1 {\n  acme.end\n}\n"
        confirms = {"workspace": {"workspaceEdit": {"documentChanges": True, "changeAnnotationSupport": {}}}}
        edit = Document(self.connect(confirms), text).ask_at("rename", "%x", newName="y")
        sure, unsure = edit["documentChanges"][0]["edits"]
        self.assertNotIn("annotationId", sure)
        self.assertTrue(edit["changeAnnotations"][unsure["annotationId"]]["needsConfirmation"])
        plain = self.open(text)
        self.assertEqual(len(plain.ask_at("rename", "%x", newName="y")["changes"][plain.uri]), 2)
        self.assertIn("line 2", plain.client.take_call("window/showMessage")["params"]["message"])

    def test_rename_refuses_a_clash(self):
        document = self.open()
        params = document.params(position=document.range_of("%y")["start"], newName="x")
        self.assertIn("%x", document.client.error("textDocument/rename", params)["message"])

    def test_formatting(self):
        document = self.open(SQUARE.replace("  return", "return"))
        options = {"tabSize": 2, "insertSpaces": True}
        starts = [{"line": line, "character": 0} for line in (2, 6)]
        edits = [{"range": {"start": start, "end": start}, "newText": "  "} for start in starts]
        self.assertEqual(document.ask("formatting", options=options), edits)
        self.assertEqual(
            document.ask("rangeFormatting", options=options, range=document.range_of("return %y")), edits[1:]
        )

    def test_quick_fix(self):
        literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
        document = self.open(SQUARE.replace("mulf", "mullf"), codeAction=literals)
        place = document.range_of("arith.mullf")
        fix = document.ask("codeAction", range=place, context={"diagnostics": [], "only": ["quickfix"]})[0]
        self.assertEqual((fix["kind"], fix["diagnostics"][0]["code"]), ("quickfix", "unknown-op"))
        self.assertEqual(fix["edit"], {"changes": {document.uri: [{"range": place, "newText": "arith.mulf"}]}})

    def test_preview_actions(self):
        document = self.open(codeAction={"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["refactor"]}}})
        context = {"diagnostics": [], "only": ["refactor"]}
        actions = document.ask("codeAction", range=document.range_of("call"), context=context)
        self.assertEqual({action["kind"] for action in actions}, {"refactor.preview", "refactor.explain"})
        actions = [action for action in actions if action["kind"] == "refactor.preview"]
        transforms = {action["command"]["arguments"][0]["transform"] for action in actions}
        self.assertEqual(transforms, {"fold", "canonicalize", "inline", "lower"})
