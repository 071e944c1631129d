"""Does with MLIR's Python bindings what an opt tool does with the flags that mlird gives it."""

from __future__ import annotations

import contextlib
import importlib
import pkgutil
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

MARKER = b"// -----"
# The flags that are no passes. Bindings have no threads here, and add no op to a diagnostic.
OWN_FLAGS = ("mlir-", "allow-unregistered-dialect", "split-input-file", "emit-bytecode", "pass-pipeline", "help")


class Command:
    def __init__(self, flags: list[str]) -> None:
        pairs = [flag.lstrip("-").partition("=")[::2] for flag in flags if flag.startswith("-")]
        self.options = dict(pairs)
        self.files = [flag for flag in flags if not flag.startswith("-")]
        passes = [f"{name}{{{options}}}" for name, options in pairs if not name.startswith(OWN_FLAGS)]
        self.passes = passes or [self.options.get("pass-pipeline", "")]


def complain(location: object, kind: str, message: str) -> None:
    place = re.search(r'"([^"]*)":(\d+):(\d+)', str(location))
    print(f"{':'.join(place.groups()) if place else '<unknown>:0'}: {kind}: {message}", file=sys.stderr)


def chunks_of(text: bytes) -> Iterator[bytes]:
    """Each keeps its line numbers."""
    lines = 0
    for chunk in text.split(MARKER):
        yield b"\n" * lines + chunk
        lines += chunk.count(b"\n")


class Bindings:
    def __init__(self, package: str) -> None:
        self.package = package
        self.obstacle = ""

    def load(self) -> None:
        try:
            self.ir: Any = importlib.import_module(self.package + ".ir")
            self.passmanager: Any = importlib.import_module(self.package + ".passmanager")
            self.context = self.make_context()
            # Threads would not survive the fork for each command.
            self.context.enable_multithreading(False)
        except Exception as error:
            self.obstacle = f"{self.package} cannot be imported: {error}"

    def make_context(self) -> Any:
        # Most packages register their dialects in each new context. jaxlib leaves that to JAX.
        if self.package == "jaxlib.mlir":
            context = importlib.import_module("jax._src.interpreters.mlir").make_ir_context()
            # Without this no `func.call` is inlined.
            with contextlib.suppress(ImportError, AttributeError):  # Older versions lack it.
                importlib.import_module("jaxlib.mlir._mlir_libs._mosaic_gpu_ext").register_inliner_extensions(context)
            return context
        context = self.ir.Context()
        # Others have a function for it, in the package or in each dialect's module.
        dialects = importlib.import_module(self.package + ".dialects")
        modules = [f"{dialects.__name__}.{each.name}" for each in pkgutil.iter_modules(dialects.__path__)]
        for name in [self.package, *modules]:
            try:
                module = importlib.import_module(name)
            except ImportError:
                continue  # A dialect's helpers may need a package that is not installed.
            for function in ("register_dialect", "register_dialects"):
                getattr(module, function, lambda _: None)(context)
        return context

    def run(self, flags: list[str], read_input: Callable[[], bytes]) -> int:
        if self.obstacle:
            print(self.obstacle, file=sys.stderr)
            return 2
        command = Command(flags)
        # Bindings can neither list their passes nor log their patterns.
        if "help" in command.options or "log-actions-to" in command.options:
            return 0
        text = Path(command.files[0]).read_bytes() if command.files else read_input()
        self.context.allow_unregistered_dialects = "allow-unregistered-dialect" in command.options
        self.context.attach_diagnostic_handler(self.note_warning)
        status = 0
        for index, chunk in enumerate(chunks_of(text) if "split-input-file" in command.options else [text]):
            sys.stdout.buffer.write(MARKER + b"\n" if index else b"")
            try:
                with self.context:
                    self.process(command, chunk)
            except self.ir.MLIRError as error:
                status = 1
                for diagnostic in error.error_diagnostics:
                    complain(diagnostic.location, "error", diagnostic.message)
                    for note in diagnostic.notes:
                        complain(note.location, "note", note.message)
            except ValueError as error:
                print(error, file=sys.stderr)
                return 1
        return status

    def note_warning(self, diagnostic: Any) -> bool:
        kinds = {self.ir.DiagnosticSeverity.WARNING: "warning", self.ir.DiagnosticSeverity.REMARK: "remark"}
        if kind := kinds.get(diagnostic.severity):
            complain(diagnostic.location, kind, diagnostic.message)
        return bool(kind)

    def pass_manager(self, pipeline: str) -> Any:
        parse = self.passmanager.PassManager.parse
        if pipeline.startswith("builtin.module("):
            return parse(pipeline)
        try:
            return parse(f"builtin.module({pipeline})")
        except ValueError:
            # An opt tool would find the ops that the pass is for.
            return parse(f"builtin.module(any({pipeline}))")

    def process(self, command: Command, chunk: bytes) -> None:
        module = self.ir.Module.parse(chunk)
        for pipeline in filter(None, command.passes):
            self.pass_manager(pipeline).run(module.operation)
        if "emit-bytecode" in command.options:
            module.operation.write_bytecode(sys.stdout.buffer)
            return
        limit = command.options.get("mlir-elide-elementsattrs-if-larger")
        printed = module.operation.get_asm(
            binary=True,
            large_elements_limit=int(limit) if limit else None,
            enable_debug_info="mlir-print-debuginfo" in command.options,
            print_generic_op_form="mlir-print-op-generic" in command.options,
        )
        sys.stdout.buffer.write(printed + b"\n")
