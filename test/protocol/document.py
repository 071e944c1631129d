"""The editor's side of an open document. Offsets are indices into a Python string."""

from client import eventually

ERROR, WARNING, INFORMATION, HINT = 1, 2, 3, 4


class Document:
    def __init__(self, client, text, uri="file:///project/test.mlir"):
        self.client, self.text, self.uri, self.version = client, text, uri, 1
        language = "tablegen" if uri.endswith(".td") else "mlir"
        item = {"uri": uri, "languageId": language, "version": self.version, "text": text}
        client.notify("textDocument/didOpen", {"textDocument": item})

    def position(self, offset):
        before = self.text[:offset]
        line = before.rpartition("\n")[2]
        is_utf8 = self.client.capabilities["positionEncoding"] == "utf-8"
        column = len(line.encode()) if is_utf8 else len(line.encode("utf-16-le")) // 2
        return {"line": before.count("\n"), "character": column}

    def range(self, begin, end):
        return {"start": self.position(begin), "end": self.position(end)}

    def range_of(self, needle, after=""):
        """Where `needle` first occurs, from the start of `after` on."""
        begin = self.text.index(needle, self.text.index(after))
        return self.range(begin, begin + len(needle))

    def location_of(self, needle, after=""):
        return {"uri": self.uri, "range": self.range_of(needle, after)}

    def splice(self, begin, end, text):
        """Changes the text, and returns the change for `send`."""
        change = {"range": self.range(begin, end), "text": text}
        self.text = self.text[:begin] + text + self.text[end:]
        return change

    def substitute(self, old, new):
        begin = self.text.index(old)
        return self.splice(begin, begin + len(old), new)

    def send(self, *changes):
        self.version += 1
        identifier = {"uri": self.uri, "version": self.version}
        self.client.notify("textDocument/didChange", {"textDocument": identifier, "contentChanges": changes})

    def replace(self, old, new):
        self.send(self.substitute(old, new))

    def close(self):
        self.client.notify("textDocument/didClose", self.params())
        self.version = None

    def params(self, **more):
        return {"textDocument": {"uri": self.uri}, **more}

    def ask(self, feature, **params):
        return self.client.request("textDocument/" + feature, self.params(**params))

    def ask_at(self, feature, needle, after="", **params):
        return self.ask(feature, position=self.range_of(needle, after)["start"], **params)

    def diagnostics(self):
        """Waits for those of the current version."""

        def is_current(message):
            if message.get("method") != "textDocument/publishDiagnostics":
                return False
            return (message["params"]["uri"], message["params"].get("version")) == (self.uri, self.version)

        return self.client.take(is_current)["params"]["diagnostics"]

    def hover(self, needle, after=""):
        hover = self.ask_at("hover", needle, after)
        return hover["contents"]["value"] if hover else ""

    def preview(self, transform, **params):
        return self.client.request("mlird/preview", self.params(transform=transform, **params))

    def await_codes(self, *codes):
        """Waits until the current version has just these problems, hints apart, and returns them."""
        others = []
        try:
            while True:
                found = [each for each in self.diagnostics() if each["severity"] != HINT]
                if sorted(each["code"] for each in found) == sorted(codes):
                    return found
                others.append(found)
        except AssertionError as error:
            raise AssertionError(f"wanted {codes}, and got {others}") from error

    def await_error_lines(self, *lines):
        """Waits until the current version has errors on just these lines, counted from 0."""
        others = []
        try:
            while (found := sorted({each["range"]["start"]["line"] for each in self.errors()})) != sorted(lines):
                others.append(found)
        except AssertionError as error:
            raise AssertionError(f"wanted errors on {lines}, and got {others}") from error

    def line_of(self, needle, after=""):
        return self.range_of(needle, after)["start"]["line"]

    def judge(self):
        """Who judges it, once a compiler has answered."""

        def answered():
            judge = self.client.request("mlird/judge", self.params())
            return judge and judge["reach"] != "pending" and judge

        return eventually(answered)

    def apply(self, title, needle):
        """Gives the text after the code action at `needle` whose title starts so."""
        actions = self.ask("codeAction", range=self.range_of(needle), context={"diagnostics": []})
        (action,) = [each for each in actions if each["title"].startswith(title)]
        (edits,) = self.client.request("codeAction/resolve", action)["edit"]["changes"].values()
        return self.edited(edits)

    def edited(self, edits):
        lines = self.text.splitlines(keepends=True)
        offset = lambda position: sum(map(len, lines[: position["line"]])) + position["character"]
        text = self.text
        for edit in reversed(edits):
            text = text[: offset(edit["range"]["start"])] + edit["newText"] + text[offset(edit["range"]["end"]) :]
        return text

    def errors(self):
        return [diagnostic for diagnostic in self.diagnostics() if diagnostic["severity"] == ERROR]

    def error_ranges(self):
        return [error["range"] for error in self.errors()]
