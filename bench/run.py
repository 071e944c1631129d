#!/usr/bin/env python3
"""Measures mlird beside MLIR's own tools, and prints Markdown tables.

  open    from the start of the process to the first diagnostics
  edit    median time to the diagnostics, when an op in the middle is broken and mended
  typing  mean time to the diagnostics per key, while a new op is typed there
  memory  proportional set size of all the server's processes, after that

Upstream takes only whole texts, so its times include sending them. A series ends early after two seconds.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import measure
from shapes import SHAPES, Shape, file_shape

GENERATED_FILES = 100


def number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def compared(ours: float, theirs: float | None) -> str:
    return number(ours) if theirs is None else f"{number(ours)} / {number(theirs)} ({number(theirs / ours)}x)"


def report_editing(mlird: str, upstream: str, shapes: dict[str, Shape]) -> bool:
    """Returns whether every shape could be measured."""
    table("Editing: mlird / upstream (ratio)", "Shape", "open, ms", "edit, ms", "typing, ms", "memory, MiB")
    complete = True
    for name, shape in shapes.items():
        try:
            text = shape.build()
            ours = measure.editing(mlird, text)
            theirs = measure.editing(upstream, text) if shape.with_upstream and measure.accepts(upstream, text) else {}
            row(name, *(compared(value, theirs.get(key)) for key, value in ours.items()))
        except (OSError, RuntimeError, ValueError) as error:
            row(name, f"failed: {error}", "", "", "")
            complete = False
    return complete


def report_features(mlird: str, names: Iterable[str]) -> None:
    for name in names:
        table(f"Requests: {name}", "Request", "ms", "worst during the first analysis, ms")
        for request, idle, early in measure.features(mlird, SHAPES[name].build()):
            row(request, number(idle), number(early))
        row("the same preview in a small file", number(measure.preview_alone(mlird, SHAPES["small"].build())), "-")
        row("running that function", number(measure.run_small_function(mlird, SHAPES[name].build())), "-")


def report_check(mlird: str, opt: str, folder: Path | None) -> None:
    with tempfile.TemporaryDirectory() as generated:
        for n in range(0 if folder else GENERATED_FILES):
            Path(generated, f"{n}.mlir").write_text(SHAPES["small"].build())
        files, ours, theirs = measure.check_folder(mlird, opt, folder or Path(generated))
    table("Checking a folder", "Files", "mlird check / mlir-opt on each, ms (ratio)")
    row(str(files), compared(ours, theirs))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mlird", help="the program to measure")
    parser.add_argument("what", nargs="*", help=f"files, `check`, or shapes: {', '.join(SHAPES)} (default: all)")
    parser.add_argument("--folder", type=Path, help="the folder for `check` (default: generated files)")
    parser.add_argument("--upstream", default="mlir-lsp-server-22")
    parser.add_argument("--opt", default="mlir-opt-22")
    options = parser.parse_intermixed_args()

    what = options.what or [*SHAPES, "check"]
    shapes = {}
    for name in what:
        if name in SHAPES:
            shapes[name] = SHAPES[name]
        elif Path(name).is_file():
            shapes[name] = file_shape(Path(name))
        elif name != "check":
            parser.error(f"{name} is neither a shape nor a file")

    complete = not shapes or report_editing(options.mlird, options.upstream, shapes)
    report_features(options.mlird, [name for name, shape in shapes.items() if shape.with_features])
    if "check" in what:
        report_check(options.mlird, options.opt, options.folder)
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
