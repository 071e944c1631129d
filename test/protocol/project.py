"""A project on disk, with settings, tools and plugins."""

import json
import subprocess
import tempfile
from pathlib import Path

from client import ServerTest
from document import Document

SETTINGS = ".mlird.json"


class Project:
    def __init__(self, prefix="project é "):
        self._temporary = tempfile.TemporaryDirectory(prefix=prefix)
        self.folder = Path(self._temporary.name).resolve()

    def close(self):
        self._temporary.cleanup()

    def write(self, name, content, mode=0o644):
        """Replaces the file in one step, so that the server never sees half of it."""
        path, draft = self.folder / name, self.folder / ".draft"
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content if isinstance(content, bytes) else content.encode())
        draft.chmod(mode)
        return draft.replace(path)

    def configure(self, folder="", **settings):
        return self.write(Path(folder, SETTINGS), json.dumps(settings, indent=2, default=str))

    def script(self, name, body):
        """A shell script, which runs in the project's folder."""
        return self.write(name, f"#!/bin/sh\ncd '{self.folder}'\n{body}\n", 0o755)

    def library(self, name, source, *flags):
        """A shared library, from C."""
        command = ["cc", "-shared", "-fPIC", "-o", self.folder / ".built", "-xc", "-", "-xnone", *flags]
        subprocess.run(command, input=source.encode(), check=True)
        return (self.folder / ".built").replace(self.folder / name)

    def open(self, client, text, name="test.mlir"):
        return Document(client, text, (self.folder / name).as_uri())


class ProjectTest(ServerTest):
    def setUp(self, **how):
        self.project = Project(**how)
        self.addCleanup(self.project.close)
        self.client = None

    def open(self, text, capabilities=None, trusted=True, **settings):
        """Opens the text in a new server, which replaces the last. Any settings become the project's."""
        if self.client:
            self.client.close()
        if settings:
            self.project.configure(**settings)
        options = {"trusted": trusted}
        self.client = self.connect(capabilities, initializationOptions=options, rootUri=self.project.folder.as_uri())
        return self.project.open(self.client, text)
