"""Resolves a shared library's references to its own symbols now, so that the loader need not at every start.

Usage: prebind.py LIBRARY FILE...

The FILEs are the programs and libraries that are loaded with it. The loader may prefer a definition in one of those,
so references to such a symbol stay as they are. Every reference thus gets the address that the loader would give it.
"""

import pathlib
import struct
import sys
from typing import NamedTuple

SECTION = struct.Struct("<IIQQQQIIQQ")
SYMBOL = struct.Struct("<IBBHQQ")
RELOCATION = struct.Struct("<QIIq")
RELOCATIONS_SECTION, DYNAMIC_SYMBOLS_SECTION = 4, 11
# Global or weak, and an object or a function. The loader has rules of its own for the other kinds.
PLAIN_SYMBOLS = {0x11, 0x12, 0x21, 0x22}
# For x86-64 and arm64: the relocations that store a symbol's address, and the one that needs no symbol.
MACHINES = {62: ({1, 6}, 8), 183: ({257, 1025}, 1027)}


class Section(NamedTuple):
    kind: int
    begin: int
    end: int
    link: int


class Symbol(NamedTuple):
    name: bytes
    address: int
    is_plain_definition: bool


def sections_of(file: bytes) -> list[Section]:
    (table,) = struct.unpack_from("<Q", file, 0x28)
    (count,) = struct.unpack_from("<H", file, 0x3C)
    headers = SECTION.iter_unpack(file[table : table + count * SECTION.size])
    return [Section(kind, offset, offset + size, link) for _, kind, _, _, offset, size, link, *_ in headers]


def symbols_of(file: bytes) -> list[Symbol]:
    sections = sections_of(file)
    (table,) = (each for each in sections if each.kind == DYNAMIC_SYMBOLS_SECTION)
    names = sections[table.link].begin
    return [
        Symbol(
            file[names + name : file.index(0, names + name)], address, 0 < section < 0xFF00 and info in PLAIN_SYMBOLS
        )
        for name, info, _, section, address, _ in SYMBOL.iter_unpack(file[table.begin : table.end])
    ]


def prebind(library: bytes, others: list[bytes]) -> bytearray:
    overridden = {symbol.name for file in others for symbol in symbols_of(file) if symbol.address}
    symbols = symbols_of(library)
    symbolic, relative = MACHINES[struct.unpack_from("<H", library, 0x12)[0]]
    bound = bytearray(library)
    for section in sections_of(library):
        for at in range(section.begin, section.end, RELOCATION.size) if section.kind == RELOCATIONS_SECTION else ():
            place, kind, index, addend = RELOCATION.unpack_from(library, at)
            symbol = symbols[index]
            if kind in symbolic and symbol.is_plain_definition and symbol.name not in overridden:
                RELOCATION.pack_into(bound, at, place, relative, 0, symbol.address + addend)
    return bound


if __name__ == "__main__":
    target, *files = map(pathlib.Path, sys.argv[1:])
    target.write_bytes(prebind(target.read_bytes(), [path.read_bytes() for path in files if path != target]))
