"""The texts that are measured, each with a place to edit."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

OPS = ("arith.addf", "arith.mulf", "arith.subf")
CALLEE = "func.func private @callee(f32) -> f32"
SMALL_FUNCTION = """\
func.func @small(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}"""
OP_WITH_RESULT = re.compile(r"\s*%\S+ = (\w+\.[\w.]+) .*[^{\s]\s*$")


@dataclass(frozen=True)
class Shape:
    build: Callable[[], str]
    with_upstream: bool = True
    with_features: bool = False
    # It is opened in a project whose `.td` files define its ops; see twins.py.
    in_twins: bool = False


def function(name: str, lines: int, depth: int = 0) -> list[str]:
    """A chain of ops in which every result is used, inside `depth` nested regions."""
    count = lines - 4 - 2 * depth
    body = ["%v0 = func.call @callee(%x) : (f32) -> f32"]
    body += [f"%v{n} = {OPS[n % len(OPS)]} %v{n - 1}, %x : f32" for n in range(1, count)]
    body.append(f"memref.store %v{count - 1}, %out[] : memref<f32>")
    for _ in range(depth):
        body = ["scf.if %flag {", *indent(body), "}"]
    return [f"func.func @{name}(%x: f32, %flag: i1, %out: memref<f32>) {{", *indent(body), "  return", "}"]


def indent(lines: list[str]) -> list[str]:
    return ["  " + line for line in lines]


def functions(count: int, lines: int = 50, depth: int = 0) -> list[str]:
    return [CALLEE] + [line for n in range(count) for line in function(f"f{n}", lines, depth)]


def join(lines: list[str]) -> str:
    return "\n".join([SMALL_FUNCTION, *lines, ""])


def nested() -> str:
    return join(["gpu.module @kernels {", *indent(functions(4, 25_000, depth=3)), "}"])


def located() -> str:
    aliases = 10_000
    lines = [f"{line} loc(#loc{n % aliases})" if " = " in line else line for n, line in enumerate(functions(1800))]
    return join(lines + [f'#loc{n} = loc("model.py":{n + 1}:4)' for n in range(aliases)])


def beside_weights(as_resource: bool) -> str:
    size = 50_000_000
    digits = random.Random(0).randbytes(size).hex().upper()
    value = "dense_resource<weights>" if as_resource else f'dense<"0x{digits}">'
    lines = [f"memref.global constant @weights : memref<{size // 4}xf32> = {value}", *functions(200)]
    if as_resource:
        lines += ["{-#", f'  dialect_resources: {{ builtin: {{ weights: "0x04000000{digits}" }} }}', "#-}"]
    return join(lines)


SHAPES = {
    "small": Shape(lambda: join(functions(4))),
    "many-10k": Shape(lambda: join(functions(200))),
    "many-100k": Shape(lambda: join(functions(2000)), with_features=True),
    "one-100k": Shape(lambda: join(functions(1, 100_000)), with_features=True),
    "nested-100k": Shape(nested),
    "locs-100k": Shape(located),
    "td-100k": Shape(lambda: join(functions(2000)).replace("arith.", "my_arith."), with_upstream=False, in_twins=True),
    "dense-100mb": Shape(lambda: beside_weights(as_resource=False)),
    "blob-100mb": Shape(lambda: beside_weights(as_resource=True)),
    "many-1m": Shape(lambda: join(functions(20_000)), with_upstream=False),
    "one-1m": Shape(lambda: join(functions(1, 1_000_000)), with_upstream=False),
}


def file_shape(path: Path) -> Shape:
    return Shape(lambda: path.read_text(encoding="utf-8"))


def middle_op(text: str) -> tuple[int, int, str]:
    """The line, the column and the name of the middle one of the ops that have a result and no region."""
    ops = [(n, found) for n, line in enumerate(text.split("\n")) if (found := OP_WITH_RESULT.match(line))]
    if not ops:
        raise ValueError("there is no op with a result to edit")
    line, op = ops[len(ops) // 2]
    return line, op.start(1), op[1]
