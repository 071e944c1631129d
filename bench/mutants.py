"""Seeded changes to MLIR programs. They know only its text, so they owe nothing to mlird."""

import random
import re
from dataclasses import dataclass

MARKER = "// -----\n"
TYPE = r"\b[su]?[if]\d+\b|\bindex\b|!acme\.\w+"
SHAPED = r"\b(?:tensor|memref|vector)<[^<>]*>|!acme\.\w+"
OP_NAME = r"(?<![\w#!])[a-z_]+\.[a-z_.]+"
NUMBER = r"(?<![\w%^#.])\d+"
TOKENS = (r"%[\w.]+", r"@\w+", r"\^\w+", TYPE, NUMBER, OP_NAME, SHAPED)
GARBLES = (
    (r"(?<![\w%@^#!.])[a-z]\w*(?![\w.<])", ("", r"\g<0>z")),
    (r"[,:=]|->", ("",)),
    (r"%[\w.]+", ("", r"\g<0>, \g<0>")),
    (TYPE, ("i1", "si32", "i64", "f16", "index", "vector<2xf32>")),
    (SHAPED, ("i32", "tensor<?xf32>", "memref<*xi8>", "vector<3xi1>")),
    (NUMBER, ("-1", "3", "99", "1.5")),
)
NAME = re.compile(r"[%@#!][\w.]+")
GENERIC_NAME = re.compile(r'"([a-z_]+\.[\w.]+)"\(')
STARTS_ITEM = re.compile(r'\s*(%[^=]*= )?("?[a-z_]+\.[a-z_.]+|return|call)|[#!]\w+ = ')
# These take values of any type, so they can stay beside an unknown one.
TAKES_ANY_TYPE = re.compile(r"(builtin|func|scf|cf)\.|arith\.select")
# mlird parses an op of over 16 KB apart from its regions.
PADDING = " " * 17 * 1024


@dataclass(frozen=True)
class Mistake:
    """A new text for one line, counted from 0."""

    line: int
    text: str


def programs_in(text: str, max_lines: int) -> set[str]:
    """The chunks and top-level functions of a file, without comments."""
    found = set()
    for chunk in text.split(MARKER):
        code = "".join(line + "\n" for line in re.sub(r"//.*", "", chunk).splitlines() if line.strip())
        aliases = "".join(re.findall(r"(?m)^[#!]\w+ = .*\n", code))
        functions = [aliases + function for function in re.findall(r"(?ms)^func\.func .*?^}\n", code)]
        found |= {each for each in [code, *functions] if 2 < each.count("\n") <= max_lines and len(each) < 10_000}
    return found


def mutate(program: str, rng: random.Random) -> str:
    """Deletes, copies or moves a line, or puts one of the program's tokens in the place of another of its kind."""
    if rng.random() < 0.6 and (tokens := list(re.finditer(rng.choice(TOKENS), program))):
        old, new = rng.choice(tokens), rng.choice(tokens)
        return program[: old.start()] + new.group() + program[old.end() :]
    lines = program.splitlines(keepends=True)
    index = rng.randrange(len(lines))
    line = lines[index]
    if rng.random() < 0.7:
        del lines[index]
    if rng.random() < 0.7:
        lines.insert(rng.randint(0, len(lines)), line)
    return "".join(lines)


def garble(program: str, rng: random.Random) -> str:
    """Misspells a word, drops a word or a mark, or puts in a type or a number that the program may not have."""
    kind, replacements = rng.choice(GARBLES)
    if not (tokens := list(re.finditer(kind, program))):
        return program
    old = rng.choice(tokens)
    return program[: old.start()] + old.expand(rng.choice(replacements)) + program[old.end() :]


def pad(program: str) -> str:
    return program.replace("{\n", "{" + PADDING + "\n")


def make_foreign(generic: str, rng: random.Random) -> str:
    """Gives some ops of a program in the generic form, and perhaps one type, to the dialect `acme`."""
    types = re.findall(rng.choice((TYPE, SHAPED)), generic)
    if types and rng.random() < 0.6:
        generic = re.sub(r"(?<![\w<])" + re.escape(rng.choice(types)) + r"(?!\w)", "!acme.t", generic)
    share = rng.choice((0.05, 0.2, 0.5))

    def convert(line: str) -> str:
        name = GENERIC_NAME.search(line)
        if not name or name[1] == "builtin.module":
            return line
        if rng.random() < share or ("!acme" in line and not TAKES_ANY_TYPE.match(name[1])):
            return line[: name.start(1)] + "acme." + name[1].replace(".", "_") + line[name.end(1) :]
        return line

    return "".join(map(convert, generic.splitlines(keepends=True)))


def slip(program: str, rng: random.Random) -> Mistake | None:
    """A slip in one line that leaves the names which it defines: a wrong name, type or number, or a lost comma."""
    lines = program.splitlines()
    index = rng.randrange(len(lines))
    line = lines[index]
    if not STARTS_ITEM.match(line):
        return None
    kind = rng.choice((r"%[\w.]+", r"@\w+", OP_NAME, TYPE, SHAPED, NUMBER, ","))
    results = re.match(r"\s*(%[^=]*= )?", line)
    start = results.end() if results else 0
    tokens = [token for token in re.finditer(kind, line) if token.start() >= start]
    if not tokens:
        return None
    old = rng.choice(tokens)
    if kind == ",":
        new = ""
    elif kind in (TYPE, SHAPED, NUMBER) or rng.random() < 0.3:
        new = rng.choice(re.findall(kind, program))
    else:
        new = old.group() + "0"
    return Mistake(index, line[: old.start()] + new + line[old.end() :]) if new != old.group() else None


def lines_of_op(program: str, first: int) -> range:
    """Those of the op that starts on a line, up to the first op in it or after it."""
    lines = program.splitlines()
    return range(first, next((n for n in range(first + 1, len(lines)) if STARTS_ITEM.match(lines[n])), len(lines)))


def needs(program: str, slip: Mistake, garbled: Mistake) -> bool:
    """Whether a slip may show only by what another op says: a name that it defines, or how it ends."""
    lines = program.splitlines()
    header = "".join(lines[n] + "\n" for n in lines_of_op(program, garbled.line))
    if re.search(r"return|yield|terminator|condition", slip.text) and "{\n" in header:
        between = "".join(lines[garbled.line : slip.line])
        if between.count("{") - between.count("}") == 1:
            return True
    defines_more = "{\n" in header or not header.lstrip().startswith("%")
    defined = NAME.findall(header if defines_more else header.split(" = ")[0])
    used = NAME.findall(slip.text + "".join(lines[n] for n in lines_of_op(program, slip.line)))
    return not set(defined).isdisjoint(used)


def apply(program: str, mistakes: list[Mistake]) -> str:
    lines = program.splitlines()
    for mistake in mistakes:
        lines[mistake.line] = mistake.text
    return "\n".join(lines) + "\n"
