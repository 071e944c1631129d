"""A model of typing into an editor that closes brackets and quotes."""

CLOSERS = {"(": ")", "[": "]", "{": "}", '"': '"'}


class Editor:
    def __init__(self, document):
        self.document = document
        self.cursor = 0

    def _insert(self, typed, added=""):
        self.document.send(self.document.splice(self.cursor, self.cursor, typed + added))
        self.cursor += len(typed)

    def type(self, text):
        """Types the text into the empty document, and yields after each key."""
        while self.cursor < len(text):
            key, ahead = text[self.cursor], self.document.text[self.cursor :]
            # What the editor has put on the next line is stepped over, not typed again.
            closing = ahead[: len(ahead) - len(ahead.lstrip()) + 1]
            if closing and text.startswith(closing, self.cursor):
                self.cursor += len(closing)
            elif key == "\n":
                finished = text[: self.cursor].rpartition("\n")[2]
                opens_block = finished.endswith("{") and ahead.startswith("}")
                below = "\n" + _indent(finished) if opens_block else ""
                self._insert("\n" + _indent(text[self.cursor + 1 :]), below)
            else:
                self._insert(key, CLOSERS.get(key, ""))
            yield


def _indent(line):
    return line[: len(line) - len(line.lstrip(" "))]
