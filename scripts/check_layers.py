#!/usr/bin/env python3
"""Checks that each C++ file includes only the layers below its own, and that only a front end runs the main loop."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# What each folder may include directly, and so also all that those may. docs/architecture.md draws it.
BELOW: dict[str, list[str]] = {
    "platform": [],
    "text": ["platform"],
    "dialect/schema": [],
    "dialect/docs": ["dialect/schema"],
    "problem": ["text"],
    "syntax": ["text"],
    "formats": ["syntax", "dialect/docs"],
    "worker": ["text"],
    "dialect": ["dialect/docs"],
    "dialect/lowering": [],
    "dialect/amdgpu": ["problem", "dialect/lowering"],
    "engine/api": ["problem", "formats", "worker"],
    "engine": ["engine/api", "dialect/lowering"],
    "index": ["syntax", "worker"],
    "project": ["engine/api", "index"],
    "document": ["project"],
    "features": ["document"],
    "lsp": ["features"],
    "tablegen/api": ["engine/api", "index"],
    "tablegen/engine": ["tablegen/api", "engine"],
    "tablegen/features": ["tablegen/api", "features"],
    "tablegen/lsp": ["tablegen/features", "lsp"],
    "cli": ["tablegen/features"],
    "amdgpu/api": ["engine/api", "dialect/amdgpu"],
    "amdgpu/engine": ["amdgpu/api", "engine"],
    "amdgpu/features": ["amdgpu/api", "features"],
    "amdgpu/lsp": ["amdgpu/features", "lsp"],
    "app": ["cli", "dialect", "amdgpu/engine", "amdgpu/lsp", "tablegen/engine", "tablegen/lsp", "mlird"],
    "mlird": [],
}
# Only code that runs in a worker, or sets one up, may touch MLIR.
MAY_USE_MLIR = {
    "dialect",
    "dialect/docs",
    "dialect/schema",
    "dialect/lowering",
    "dialect/amdgpu",
    "engine",
    "amdgpu/engine",
    "tablegen/engine",
    "app",
    "mlird",
}
# Anywhere else, running the loop would make all other work wait.
MAY_RUN_LOOP = ("worker/Pool.", "lsp/Server.cpp", "cli/")
# The exceptions: the generator of the schema's index is a program of its own, like the server's `main`.
PROGRAMS = ("dialect/GenerateIndex.cpp", "main.cpp", "dialect/example/")


def layer_of(path: str) -> str | None:
    holders = [layer for layer in BELOW if path.startswith(layer + "/")]
    return max(holders, key=len) if holders else None


def reach(layer: str) -> set[str]:
    return {layer}.union(*map(reach, BELOW[layer]))


def complaints(name: str, text: str) -> Iterator[str]:
    layer = layer_of(name)
    if not layer:
        yield "1: its folder is in no layer"
        return
    for number, line in enumerate(text.splitlines(), start=1):
        if included := re.match(r'#include ["<](.*)[">]', line):
            other = layer_of(included[1])
            if other and other not in reach(layer):
                yield f"{number}: {layer}/ may not include {other}/"
            if included[1].startswith("mlir/") and layer not in MAY_USE_MLIR:
                yield f"{number}: {layer}/ may not include MLIR"
            if included[1].startswith("llvm/Support/LSP/") and "lsp" not in reach(layer):
                yield f"{number}: {layer}/ may not include LLVM's LSP support"
        if re.search(r"\brunUntil\(|\bpool(\(\))?\.run\(", line) and not name.startswith(MAY_RUN_LOOP):
            yield f"{number}: only a front end may run the main loop; co_await `Pool::until`"


def main() -> None:
    root = Path(__file__).resolve().parent.parent
    patterns = [f"{folder}/*.{ending}" for folder in ("server", "dialect") for ending in ("h", "cpp")]
    files = subprocess.check_output(["git", "ls-files", "--", *patterns], cwd=root, text=True).splitlines()
    found = [
        f"{file}:{complaint}"
        for file in files
        if not (name := file.removeprefix("server/")).startswith(PROGRAMS)
        for complaint in complaints(name, (root / file).read_text())
    ]
    sys.exit("\n".join(found) or 0)


if __name__ == "__main__":
    main()
