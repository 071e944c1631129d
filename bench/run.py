#!/usr/bin/env python3
"""Measures mlird beside MLIR's own tools, and prints Markdown tables.

  open    median time from the start of the process to the first diagnostics
  edit    median time to the diagnostics, when an op in the middle is broken and mended
  typing  mean time to the diagnostics per key, while a new op is typed there
  memory  proportional set size of all the server's processes, after that

With --traffic, it replays what VS Code sends instead; see traffic.py.

Upstream takes only whole texts, so its times include sending them. A series ends early after two seconds.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import quantiles

import measure
import traffic
import twins
from session import URI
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


def editing_cells(programs: list[str], text: str, uri: str) -> list[str]:
    ours, *theirs = (measure.editing(program, text, uri) for program in programs)
    opened, *theirs_opened = measure.opening(programs, text, uri)
    cells = [compared(value, theirs[0][key] if theirs else None) for key, value in ours.items()]
    return [compared(opened, theirs_opened[0] if theirs else None), *cells]


def percentile(times: list[float], rank: int) -> float:
    return quantiles(times, n=100, method="inclusive")[rank - 1]


def traffic_cells(programs: list[str], text: str, uri: str) -> list[str]:
    runs = [traffic.replay(program, text, uri) for program in programs]
    return [
        " / ".join(number(percentile(times, rank)) for times in series) for series in zip(*runs) for rank in (50, 99)
    ]


def report_shapes(options: argparse.Namespace, shapes: dict[str, Shape]) -> bool:
    """Returns whether every shape could be measured."""
    if options.traffic:
        table(
            "VS Code's traffic: mlird / upstream, ms",
            "Shape",
            "key, median",
            "key, 99%",
            "request, median",
            "request, 99%",
        )
    else:
        table("Editing: mlird / upstream (ratio)", "Shape", "open, ms", "edit, ms", "typing, ms", "memory, MiB")
    complete = True
    for name, shape in shapes.items():
        try:
            with tempfile.TemporaryDirectory() as project:
                text, uri, programs = shape.build(), URI, [options.mlird]
                if shape.in_twins:
                    twins.make_project(options.include, Path(project))
                    uri = Path(project, "input.mlir").as_uri()
                if shape.with_upstream and measure.accepts(options.upstream, text):
                    programs.append(options.upstream)
                row(name, *(traffic_cells if options.traffic else editing_cells)(programs, text, uri))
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
    parser.add_argument("--include", type=Path, default=Path("/usr/lib/llvm-22/include"), help="has MLIR's .td files")
    parser.add_argument("--traffic", action="store_true")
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

    complete = not shapes or report_shapes(options, shapes)
    if not options.traffic:
        report_features(options.mlird, [name for name, shape in shapes.items() if shape.with_features])
    if "check" in what and not options.traffic:
        report_check(options.mlird, options.opt, options.folder)
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
