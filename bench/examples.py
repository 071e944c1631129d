"""Makes valid programs of the examples in `.td` files. Most are fragments, and mlir-opt's errors say what they lack."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from judges import Error, ask_opt

ROUNDS = 14
DESCRIPTION = re.compile(r"(?s)\[\{(.*?)\}\];")
FENCED = re.compile(r"(?ms)^[ \t]*```([^\n`]*)\n(.*?)(?:```|\Z)")
UNFENCED = re.compile(r"(?m)^[ \t]*%\w+ = \w+\.\w.*\n(?:.*\S.*\n)*")
STRING = r'"(?:[^"\\\n]|\\.)*"'
VALUE = r"%(?:\d+|[A-Za-z_$][\w$]*)"
RESULTS = rf"{VALUE}(?::\d+)?(?:\s*,\s*{VALUE}(?::\d+)?)*\s*="
OP = re.compile(rf'(?:{RESULTS}\s*)?("?[a-z_][a-z_0-9]*\.[A-Za-z][\w.]*|(?:return|call|module)\b)')
ALIAS = re.compile(r"([#!]\w+)\s*=")
ALIAS_USE = re.compile(r"(?<![\w%])[#!][A-Za-z_]\w*(?![\w.<])")
TYPE = re.compile(r"!\w+\.|(tensor|memref|vector|complex|tuple)<")
ATTRIBUTE = re.compile(r"#\w+[.<]|(affine_map|affine_set|dense|sparse|array|strided|distinct|loc)[<(\[]")
DEFINES_SYMBOL = re.compile(r'module\b|(?![\w.]*(?:call|launch|Call))[\w.]+ +(?:(?:[a-z_]+|"\w+") +)*(@\w+)')
ELIDED_VALUE = re.compile(rf"(?m)^\s*({VALUE})\s*=\s*\.\.\.\s*(?::\s*(.*))?$")
WRONG_TYPE = re.compile(rf"use of value '({VALUE})' expects different type than prior uses: '(.*)' vs '")
CLASH = re.compile(rf"(?:redefinition of SSA value|region entry argument) '({VALUE})'")

# The text before and after a fragment.
FUNCTION = ("func.func @example() {", "return\n}")
UNTERMINATED = ("func.func @example() {", "}")
TOP_LEVEL = ("", "")
# By a part of the error that asks for each.
PLACES = {
    "must be the last operation": UNTERMINATED,
    "symbol's parent must have the SymbolTable trait": TOP_LEVEL,
    "must appear in a module-like op": TOP_LEVEL,
    "must appear at the module level": TOP_LEVEL,
    "expects parent op 'builtin.module'": TOP_LEVEL,
    "expects parent op 'gpu.module'": ("gpu.module @example {", "}"),
    "expects parent op 'spirv.module'": ("spirv.module Logical GLSL450 {", "}"),
    "expects parent op 'irdl.dialect'": ("irdl.dialect @example {", "}"),
    "expects parent op 'pdl.pattern'": ("pdl.pattern : benefit(1) {", "}"),
    "expects parent op 'pdl.rewrite'": (
        "pdl.pattern : benefit(1) {\n%matched = pdl.operation\npdl.rewrite %matched {",
        "}\n}",
    ),
}


@dataclass(frozen=True)
class Draft:
    """A fragment, with what has been added to it so far."""

    body: str
    preamble: str
    # Each value that the body may lack, with its type.
    values: tuple[tuple[str, str], ...]
    place: tuple[str, str]

    def text(self) -> str:
        values = [f"{name} = builtin.unrealized_conversion_cast to {type_}" for name, type_ in self.values]
        return "".join(
            part + "\n" for part in (self.preamble, self.place[0], *values, self.body, self.place[1]) if part
        )


def examples_in(tablegen: str) -> Iterator[str]:
    for description in DESCRIPTION.findall(tablegen):
        fenced = [code for language, code in FENCED.findall(description) if language.strip() in ("", "mlir")]
        for code in fenced + UNFENCED.findall(FENCED.sub("", description)):
            code = re.sub(rf"({STRING})|//.*", r"\1", textwrap.dedent(code))
            # Some examples name an operand as TableGen does, `$lhs`.
            yield re.sub(r"(?<![\w%])\$(?=[a-z])", "%", code)


def statements_in(example: str) -> list[str]:
    """Its outermost ops, aliases, types and attributes, with any prose that follows each."""
    statements: list[str] = []
    depth = 0
    for line in example.splitlines():
        code = line.strip()
        if code in ("", "..."):
            continue
        is_open = depth > 0 or bool(statements) and statements[-1].endswith(("=", ":", ",", "->", " to", " into"))
        starts = OP.match(code) or ALIAS.match(code) or code.startswith("^") or ELIDED_VALUE.match(code)
        starts_alone = line == code and (TYPE.match(code) or ATTRIBUTE.match(code))
        if not statements or not is_open and (starts or starts_alone):
            statements.append(code)
        else:
            statements[-1] += "\n" + line.rstrip()
        bare = re.sub(STRING, "", code)
        depth = max(0, depth + sum(map(bare.count, "{([")) - sum(map(bare.count, "})]")))
    return statements


def guess_alias(name: str, code: str) -> str:
    if name.startswith("!"):
        return f"{name} = i32"
    if tensor := re.search(rf"tensor<((?:[\d?]+x)+)\w+,\s*{name}\b", code):
        dimensions = [f"d{n}" for n in range(tensor[1].count("x"))]
        levels = ", ".join(f"{each} : compressed" for each in dimensions)
        return f"{name} = #sparse_tensor.encoding<{{map = ({', '.join(dimensions)}) -> ({levels})}}>"
    return f"{name} = affine_map<(d0) -> (d0)>"


def aliases_for(code: str, known: dict[str, str]) -> str:
    """The definitions that it needs, each after those that it uses."""
    ordered: dict[str, str] = {}

    def add(user: str, pending: frozenset[str]) -> None:
        for name in ALIAS_USE.findall(user):
            if name not in ordered and name not in pending:
                definition = known.get(name) or guess_alias(name, user)
                add(definition, pending | {name})
                ordered[name] = definition

    add(code, frozenset())
    return "\n".join(ordered.values())


def draft(statements: list[str], known: dict[str, str]) -> Draft:
    """`known` has the definitions of aliases and symbols, by name."""
    symbols = [each for each in statements if DEFINES_SYMBOL.match(each)]
    body = "\n".join(each for each in statements if each not in symbols)
    # `%x = ... : f32` stands for any op.
    stated = {name: type_ for name, type_ in ELIDED_VALUE.findall(body) if type_}
    body = ELIDED_VALUE.sub("", body).strip()
    if not body:
        body, symbols = "\n".join(symbols), []
        place = TOP_LEVEL
    else:
        place = FUNCTION
        own = {match[1] for match in map(DEFINES_SYMBOL.match, symbols) if match}
        symbols += [known[name] for name in dict.fromkeys(re.findall(r"@\w+", body)) if name in known.keys() - own]
    body = re.sub(r",\s*\.\.\.|\.\.\.", "", body)

    labels = [each for each in dict.fromkeys(re.findall(r"\^\w+", body)) if not re.search(rf"(?m)^\s*\{each}\b", body)]
    for label in labels:
        passed = re.search(rf"\{label}\([^:()]*:([^()]*)\)", body)
        types = passed[1].split(",") if passed else []
        arguments = ", ".join(f"%{label[1:]}_argument{n}: {each}" for n, each in enumerate(types))
        body += f"\n{label}({arguments}):\nreturn" if arguments else f"\n{label}:\nreturn"
        place = UNTERMINATED

    # A right guess at a type saves a round.
    likely = re.search(r": ((?:vector|tensor|complex)<[^<>]*>|[if]\d+\b)", body)
    values: dict[str, str] = {}
    defined: set[str] = set()
    for match in re.finditer(rf"{RESULTS}|^\s*\^\w+\(.*|(?:func|sequence) .*@.*|({VALUE})", body, re.MULTILINE):
        if not match[1]:
            defined.update(re.findall(VALUE, match[0]))
        elif match[1] not in defined:
            is_subscript = body.count("[", 0, match.start()) > body.count("]", 0, match.start())
            guess = likely[1] if likely and not is_subscript else "index"
            values.setdefault(match[1], stated.get(match[1], guess))
    aliases = aliases_for("\n".join([*symbols, *values.values(), body]), known)
    return Draft(body, "\n".join([aliases, *symbols]).strip(), tuple(values.items()), place)


def drafts_in(tablegen: str) -> Iterator[Draft]:
    """Each example as a whole, and each of its statements alone."""
    examples = [statements_in(each) for each in examples_in(tablegen)]

    def definitions(statements: list[str]) -> dict[str, str]:
        matches = ((ALIAS.match(each) or DEFINES_SYMBOL.match(each), each) for each in statements)
        return {match[1]: each for match, each in matches if match and match[1] and "..." not in each}

    # An example often uses what an earlier one defines.
    known = definitions([each for statements in reversed(examples) for each in statements])
    for statements in examples:
        known |= definitions(statements)
        ops = [each for each in statements if OP.match(each) or each.startswith(("%", "^"))]
        if len(ops) > 1:
            yield draft(ops, known)
        for each in statements:
            alias = ALIAS.match(each)
            if OP.match(each):
                elided = [other for other in ops if ELIDED_VALUE.fullmatch(other)]
                yield draft([*elided, each], known)
                # An op that cannot be repaired may hold ops that can.
                inner = statements_in(textwrap.dedent("\n".join(each.splitlines()[1:-1])))
                yield from (draft([op], known) for op in inner if OP.match(op))
            elif alias or TYPE.match(each) or ATTRIBUTE.match(each):
                use = f"module attributes {{example.value = {alias[1] if alias else each}}} {{}}"
                yield Draft(use, aliases_for(use, known), (), TOP_LEVEL)


def missing_symbol(message: str, body: str) -> str | None:
    if name := re.search(r"'(\w+)' does not reference a valid global memref", message):
        type_ = re.search(rf"@{name[1]} : (.*)", body)
        return f"memref.global @{name[1]} : {type_[1]}" if type_ else None
    if name := re.search(r"'@?(\w+)' does not reference a valid function", message):
        type_ = re.search(rf"@{name[1]}\b[^:]*: (\(.*)", body)
        kind = "emitc.func" if "emitc.call" in message else "func.func"
        return f"{kind} private @{name[1]}{type_[1]}" if type_ else None
    if name := re.search(r'Undefined required grid symbol "(\w+)"', message):
        return f"shard.grid @{name[1]}(shape = 2x2x2x2)"
    return None


def repair(old: Draft, error: Error) -> Draft | None:
    """None if no repair is known."""
    values = dict(old.values)
    if (wrong := WRONG_TYPE.search(error.message)) and wrong[1] in values:
        values[wrong[1]] = wrong[2]
        return replace(old, values=tuple(values.items()))
    if (clash := CLASH.search(error.message)) and values.pop(clash[1], None):
        return replace(old, values=tuple(values.items()))
    if symbol := missing_symbol(error.message, old.body):
        return replace(old, preamble=f"{old.preamble}\n{symbol}")
    return next((replace(old, place=place) for asks, place in PLACES.items() if asks in error.message), None)


def complete(opt: str, include: Path) -> list[str]:
    """The programs that mlir-opt accepts, from the `.td` files in a folder."""
    texts = [path.read_text(errors="replace") for path in sorted(include.rglob("*.td"))]
    drafts = list(dict.fromkeys(each for text in texts for each in drafts_in(text)))
    tried = set(drafts)
    accepted = []
    for _ in range(ROUNDS):
        repaired = []
        for each, said in zip(drafts, ask_opt(opt, [each.text() for each in drafts]), strict=True):
            if said and said.output:
                accepted.append(each.text())
            elif said and said.error and (new := repair(each, said.error)) and new not in tried:
                tried.add(new)
                repaired.append(new)
        drafts = repaired
    return accepted
