"""Seeded changes to one function of a test, as its author might make them. Many are invalid; none touches a comment."""

import random
import re
from collections.abc import Callable

from mutants import OP_NAME

# A start, an end, and the text to put between them.
Edit = tuple[int, int, str]

VALUE = r"%[\w.$-]+"
FUNCTION = re.compile(r"(?ms)^([ \t]*)(?:func|llvm|gpu)\.func [^\n]*[{(,][ \t\r]*$.*?^\1\}")
# An op on one line: its result, if it has one, and the rest.
ONE_LINE_OP = re.compile(rf'(?m)^[ \t]*((?:({VALUE}) = )?"?[a-z_]+\.[\w.]+[^\n]*[^\s{{(\[,:=])[ \t\r]*$')
SIBLINGS = [
    [f"{dialect}.{name}" for name in names.split()]
    for dialect, names in (
        ("arith", "addi subi muli andi ori xori divsi remsi maxsi minsi"),
        ("arith", "addf subf mulf divf maximumf minimumf"),
        ("arith", "extsi extui"),
        ("arith", "sitofp uitofp"),
        ("math", "exp log sqrt rsqrt tanh sin cos absf"),
        ("memref", "alloc alloca"),
        ("affine", "min max"),
        ("linalg", "add sub mul div max min"),
        ("llvm", "add sub mul and or xor"),
        ("llvm", "fadd fsub fmul fdiv"),
    )
]
OTHER_TYPE = {"f16": "f32", "bf16": "f32", "f32": "f64", "f64": "f32", "i8": "i16", "i16": "i32", "i32": "i64"}


def without_comments(text: str) -> str:
    """With spaces in their place, so that offsets stay."""
    return re.sub(r'("(?:[^"\\\n]|\\.)*")|//[^\r\n]*', lambda match: match[1] or " " * len(match[0]), text)


def without_names(code: str) -> str:
    """`@matmul_4x4xf32` is no type."""
    return re.sub(r"[@%#][\w.$]+", lambda match: " " * len(match[0]), code)


def replace_all(pattern: str, new: str, code: str, start: int = 0) -> list[Edit]:
    return [(*match.span(), new) for match in re.compile(pattern).finditer(code, start)]


def replace_uses(value: str, new: str, code: str, start: int) -> list[Edit]:
    return replace_all(re.escape(value) + r"(?![\w.$-])", new, code, start)


def one_line_ops(code: str) -> list[re.Match[str]]:
    """Those of a function's body, but for terminators."""
    ops = [op for op in ONE_LINE_OP.finditer(code) if op.start() and not re.search(r"return|yield", op[1])]
    return [op for op in ops if not re.match(r"\s*(:|->|\{|ins\(|outs\()", code[op.end() :])]


def constant(code: str, rng: random.Random) -> list[Edit]:
    numbers = list(re.finditer(r"(?:constant[ (](?:dense<)?-?|\bto |\bstep )(\d+)(?![\dx])", code))
    if not numbers:
        return []
    old = rng.choice(numbers)
    return [(*old.span(1), str(int(old[1]) + rng.choice((1, 2, 7))))]


def sibling(code: str, rng: random.Random) -> list[Edit]:
    ops = [(op, family) for op in re.finditer(OP_NAME, code) for family in SIBLINGS if op[0] in family]
    if not ops:
        return []
    old, family = rng.choice(ops)
    return [(*old.span(), rng.choice([each for each in family if each != old[0]]))]


def element_type(code: str, rng: random.Random) -> list[Edit]:
    code = without_names(code)
    pattern = r"(?:\b|(?<=[\d?*\]]x))(?:{})\b"
    if not (types := re.findall(pattern.format("|".join(OTHER_TYPE)), code)):
        return []
    old = rng.choice(types)
    return replace_all(pattern.format(old), OTHER_TYPE[old], code)


def shape(code: str, rng: random.Random) -> list[Edit]:
    code = without_names(code)
    pattern = r"(?:(?<=<)|(?<=[\d?\]]x)){}(?=x)"
    if not (sizes := re.findall(pattern.format(r"[1-9]\d*"), code)):
        return []
    old = rng.choice(sizes)
    return replace_all(pattern.format(old), str(2 * int(old)), code)


def swap_lines(code: str, rng: random.Random) -> list[Edit]:
    ops = one_line_ops(code)
    neighbours = [(a, b) for a, b in zip(ops, ops[1:]) if code[a.end(1) : b.start(1)].isspace()]
    independent = [(a, b) for a, b in neighbours if a[2] not in re.findall(VALUE, b[1])]
    if not independent:
        return []
    first, second = rng.choice(independent)
    return [(*first.span(1), second[1]), (*second.span(1), first[1])]


def remove_op(code: str, rng: random.Random) -> list[Edit]:
    """The users of its result get one of its operands."""
    if not (ops := one_line_ops(code)):
        return []
    op = rng.choice(ops)
    operands = re.findall(VALUE, op[1])[1:]
    uses = replace_uses(op[2], rng.choice(operands), code, op.end()) if op[2] and operands else []
    return [(*op.span(1), ""), *uses]


def add_op(code: str, rng: random.Random) -> list[Edit]:
    """Repeats an op that has no result, or puts a new op between a result and its users."""
    if not (ops := one_line_ops(code)):
        return []
    op = rng.choice(ops)
    indent = code[op.start() : op.start(1)]
    if not op[2]:
        return [(op.end(), op.end(), f"\n{indent}{op[1]}")]
    # The result's type is the last one, or else its element type, as for a load.
    if not (last := re.search(r"(?:(?:vector|tensor|memref)<[^<>]*?)?(index|[if]\d+)>?$", op[1])):
        return []
    type_ = last[1] if re.search(r"\.(load|extract) ", op[1]) else "index" if ".dim " in op[1] else last[0]
    new = f"\n{indent}%added = arith.{'mulf' if last[1][0] == 'f' else 'muli'} {op[2]}, {op[2]} : {type_}"
    return [(op.end(), op.end(), new), *replace_uses(op[2], "%added", code, op.end())]


def swap_operands(code: str, rng: random.Random) -> list[Edit]:
    pairs = re.finditer(rf"({VALUE}), ({VALUE})(?![\w.$#-]|[^\n(\[]* = )", code)
    if not (different := [pair for pair in pairs if pair[1] != pair[2]]):
        return []
    pair = rng.choice(different)
    return [(*pair.span(), f"{pair[2]}, {pair[1]}")]


KINDS: dict[str, Callable[[str, random.Random], list[Edit]]] = {
    "constant": constant,
    "sibling-op": sibling,
    "element-type": element_type,
    "shape": shape,
    "swap-lines": swap_lines,
    "remove-op": remove_op,
    "add-op": add_op,
    "swap-operands": swap_operands,
}


def changes(text: str, kind: str, count: int, rng: random.Random) -> list[str]:
    """Up to `count` different texts, each with one function changed."""
    functions = list(FUNCTION.finditer(without_comments(text)))
    found: dict[str, None] = {}
    for _ in range(4 * count if functions else 0):
        function = rng.choice(functions)
        changed = text
        for start, end, new in sorted(KINDS[kind](function[0], rng), reverse=True):
            changed = changed[: function.start() + start] + new + changed[function.start() + end :]
        if changed != text:
            found[changed] = None
        if len(found) == count:
            break
    return list(found)
