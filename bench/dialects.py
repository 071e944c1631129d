"""Seeded dialects that use every directive of a declarative format, and every kind of parameter.

Each part of a record comes with a way to write it. That need not be right: the tool that is compiled from the dialect
decides what is valid.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

Writer = Callable[[random.Random], str]

PRELUDE = """include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def Gen_Dialect : Dialect { let name = "gen"; let cppNamespace = "::gen"; let useDefaultTypePrinterParser = 1; let useDefaultAttributePrinterParser = 1; }
let cppNamespace = "::gen" in {
def Kind : I32EnumAttr<"Kind", "kind", [I32EnumAttrCase<"Add", 0, "add">, I32EnumAttrCase<"Flat", 1, "2d">]>;
def Mode : I32Enum<"Mode", "mode", [I32EnumCase<"Fast", 0, "fast">, I32EnumCase<"Slow", 1, "slow">]>;
def Bits : I32BitEnum<"Bits", "bits", [I32BitEnumCaseNone<"None", "none">, I32BitEnumCaseBit<"R", 0, "r">, I32BitEnumCaseBit<"W", 1, "w">]>;
}
def ModeAttr : EnumAttr<Gen_Dialect, Mode, "mode">;
def BitsAttr : EnumAttr<Gen_Dialect, Bits, "bits"> { let assemblyFormat = "`<` $value `>`"; }
def SpanAttr : AttrDef<Gen_Dialect, "Span"> { let mnemonic = "span"; let parameters = (ins StringRefParameter<>:$name, "int64_t":$size); let assemblyFormat = "$name `=` $size"; }
def CellType : TypeDef<Gen_Dialect, "Cell"> { let mnemonic = "cell"; let parameters = (ins "unsigned":$bits); let assemblyFormat = "`<` $bits `>`"; }
def TokenType : TypeDef<Gen_Dialect, "Token"> { let mnemonic = "token"; }
"""
ARGUMENTS = {"%i": "i32", "%f": "f32", "%x": "index", "%c": "!gen.cell<8>", "%t": "!gen.token"}


def one_of(*texts: str) -> Writer:
    return lambda rng: rng.choice(texts)


def maybe(write: Writer, otherwise: str = "") -> Writer:
    return lambda rng: write(rng) if rng.random() < 0.5 else otherwise


def after(lead: str, write: Writer, trail: str = "") -> Writer:
    return lambda rng: f"{lead} {write(rng)} {trail}"


@dataclass(frozen=True)
class Kind:
    """A kind of attribute, property or parameter. `default` is C++, and `needs_cpp` says that C++ reads it."""

    record: str
    write: Writer
    default: str = ""
    needs_cpp: bool = False


NUMBER, STRING, SYMBOL = one_of("0", "7", "-2"), one_of('"a"', '"b c"'), one_of("@f", "@g")
PARAMETERS = (
    Kind('"int64_t"', NUMBER, "0"),
    Kind('"unsigned"', one_of("1", "4"), "1"),
    Kind('"bool"', one_of("true", "false"), "false"),
    Kind('"::mlir::Type"', one_of("i32", "vector<2xf32>", "!gen.token")),
    Kind('"::mlir::Attribute"', one_of("1 : i32", '"s"', "[1, 2]")),
    Kind('"::mlir::StringAttr"', STRING),
    Kind('"::mlir::FlatSymbolRefAttr"', SYMBOL),
    Kind('"::gen::SpanAttr"', one_of('"x" = 2', '#gen<span "y" = 3>')),
    Kind('"::gen::CellType"', one_of("<8>", "!gen.cell<4>")),
    Kind('"::gen::ModeAttr"', one_of("fast", "slow")),
    Kind('"::gen::Mode"', one_of("fast", "slow"), "::gen::Mode::Fast"),
    Kind("StringRefParameter<>", STRING),
    Kind("EnumParameter<Bits>", one_of("none", "r|w")),
    Kind('OptionalParameter<"std::optional<int>">', one_of("3", "")),
    Kind("SpanAttr", one_of('"x" = 2')),
)
LISTS = (
    Kind('ArrayRefParameter<"int64_t">', one_of("1", "1, 2")),
    Kind('ArrayRefParameter<"::mlir::Type">', one_of("i1", "f32, index")),
    Kind('ArrayRefParameter<"::gen::SpanAttr">', one_of('"x" = 2', '"x" = 2, "y" = 4')),
)
ATTRIBUTES = (
    Kind("I32Attr", NUMBER, "0"),
    Kind("ConfinedAttr<I64Attr, [IntMinValue<0>]>", one_of("0", "5"), "0"),
    Kind("F32Attr", one_of("1.5", "-2.0")),
    Kind("BoolAttr", one_of("true", "false"), "false"),
    Kind("StrAttr", STRING),
    Kind("TypedStrAttr<I32>", STRING),
    Kind("SymbolNameAttr", SYMBOL),
    Kind("FlatSymbolRefAttr", SYMBOL),
    Kind("SymbolRefAttr", one_of("@f", "@f::@g")),
    Kind("TypeAttr", one_of("i32", "!gen.token")),
    Kind("AnyAttr", one_of("1 : i8", '"s"', "unit")),
    Kind("I64ArrayAttr", one_of("[]", "[1, 2]")),
    Kind("DenseI64ArrayAttr", one_of("[]", "[1, -2]")),
    Kind("AffineMapAttr", one_of("affine_map<(d0) -> (d0)>")),
    Kind("I32ElementsAttr", one_of("dense<1> : tensor<2xi32>")),
    Kind("Kind", one_of("add", '"2d"'), "::gen::Kind::Add"),
    Kind("ModeAttr", one_of("fast", "slow"), "::gen::Mode::Fast"),
    Kind("BitsAttr", one_of("<none>", "<r|w>", "#gen.bits<r>")),
    Kind("SpanAttr", one_of('"x" = 2')),
)
PROPERTIES = (
    Kind("I64Prop", NUMBER),
    Kind("StringProp", STRING, needs_cpp=True),
    Kind("BoolProp", one_of("true", "false"), needs_cpp=True),
    Kind("EnumProp<Mode>", one_of("fast", "slow"), needs_cpp=True),
    Kind("IntArrayProp<I64Prop>", one_of("[1, 2]"), needs_cpp=True),
)


@dataclass
class Record:
    """An op, a type or an attribute as it is put together."""

    name: str
    lists: dict[str, list[str]] = field(default_factory=dict)
    format: list[str] = field(default_factory=list)
    writers: list[Writer] = field(default_factory=list)
    traits: set[str] = field(default_factory=set)
    needs_cpp: bool = False
    results: int = 0

    def declare(self, among: str, record: str) -> str:
        name = f"$v{sum(map(len, self.lists.values()))}"
        self.lists.setdefault(among, []).append(f"{record}:{name}")
        return name

    def add(self, part: str, write: Writer) -> None:
        self.format.append(part)
        self.writers.append(write)

    def literal(self, text: str) -> None:
        self.add(f"`{text}`", one_of(text))

    def keyword(self) -> str:
        return f"k{len(self.format)}"

    def write(self, rng: random.Random) -> str:
        return " ".join(" ".join(write(rng) for write in self.writers).split())


def optional_parameter(kind: Kind) -> str:
    if kind.default:
        return f'DefaultValuedParameter<{kind.record}, "{kind.default}">'
    return f"OptionalParameter<{kind.record}>" if kind.record.startswith('"') else kind.record


def make_parametric(name: str, rng: random.Random) -> Record:
    record = Record(name)
    kinds = rng.choices(PARAMETERS, k=rng.randint(1, 3))
    style = rng.choice(("params", "struct", "spelled", "spelled"))
    required = len(kinds) if rng.random() < 0.4 else rng.randint(1, len(kinds))
    names = [
        record.declare("parameters", kind.record if index < required else optional_parameter(kind))
        for index, kind in enumerate(kinds)
    ]
    record.literal("<")
    if style == "spelled":
        for index, (variable, kind) in enumerate(zip(names, kinds, strict=True)):
            lead = rng.choice((",", ":", record.keyword()))
            if "Optional" in record.lists["parameters"][index] or "Default" in record.lists["parameters"][index]:
                record.add(f"(`{record.keyword()}` {variable}^)?", maybe(after(record.keyword(), kind.write)))
            else:
                record.add(f"`{lead}` {variable}" if index else variable, after(lead if index else "", kind.write))
        if rng.random() < 0.5:
            kind = rng.choice(LISTS)
            variable = record.declare("parameters", "Optional" + kind.record)
            record.add(f"`[` (`]`) : ({variable}^ `]`)?", after("[", maybe(kind.write), "]"))
    else:
        keys = [f"{variable[1:]} =" if style == "struct" else "" for variable in names]

        def write(rng: random.Random) -> str:
            count = rng.randint(required, len(kinds))
            return ", ".join(f"{key} {kind.write(rng)}" for key, kind in zip(keys[:count], kinds, strict=False))

        record.add("struct(params)" if style == "struct" else "params", write)
    record.literal(">")
    return record


def typed_values(rng: random.Random, least: int, most: int) -> tuple[str, str]:
    values = rng.choices(list(ARGUMENTS), k=rng.randint(least, most))
    return ", ".join(values), ", ".join(ARGUMENTS[value] for value in values)


def add_operand(op: Record, rng: random.Random) -> None:
    def pair(template: str, least: int, most: int) -> Writer:
        return lambda rng: template.format(*typed_values(rng, least, most))

    word = op.keyword()
    record, part, write = rng.choice(
        (
            ("I32", "{0}", one_of("%i")),
            ("AnyType", "{0} `:` type({0})", pair("{} : {}", 1, 1)),
            ("AnyFloat", "{0} `:` type({0})", one_of("%f : f32")),
            ("CellType", "{0} `:` type({0})", one_of("%c : <8>", "%c : !gen.cell<8>")),
            ("CellType", "{0} `:` qualified(type({0}))", one_of("%c : !gen.cell<8>")),
            ("TokenType", "{0} `:` type({0})", one_of("%t : !gen.token")),
            ("Optional<Index>", "`[` {0} `]`", one_of("[]", "[%x]")),
            ("Optional<AnyType>", f"(`{word}` {{0}}^ `:` type({{0}}))?", maybe(pair(word + " {} : {}", 1, 1))),
            ("Optional<I32>", f"(`{word}` {{0}}^) : (`never`)?", one_of(f"{word} %i", "never")),
            ("Variadic<Index>", "`[` {0} `]`", one_of("[]", "[%x]", "[%x, %x]")),
            ("Variadic<I32>", "`{{` {0} `}}`", one_of("{}", "{%i}", "{\n%i,\n%i\n}")),
            ("Variadic<AnyType>", "`(` ({0}^ `:` type({0}))? `)`", one_of("()", "(%i, %f : i32, f32)")),
            (
                "Variadic<AnyType>",
                f"oilist(`{word}` `(` {{0}} `:` type({{0}}) `)`)",
                maybe(pair(word + "({} : {})", 1, 3)),
            ),
            ("groups", "`[` {0} `:` type({0}) `]`", one_of("[(%i), (%f, %x) : (i32), (f32, index)]", "[() : ()]")),
            ("groups", "({0}^ `:` type({0}))?", one_of("", "(%i), (%f) : (i32), (f32)")),
        )
    )
    if record == "groups":
        record = f'VariadicOfVariadic<AnyType, "{op.declare("arguments", "DenseI32ArrayAttr")[1:]}">'
    op.add(part.format(op.declare("arguments", record)), write)


def add_attribute(op: Record, rng: random.Random, kinds: list[Kind]) -> None:
    kind, word = rng.choice(kinds), op.keyword()
    optional = f"OptionalAttr<{kind.record}>"
    if kind.default and rng.random() < 0.5:
        optional = f'DefaultValuedAttr<{kind.record}, "{kind.default}">'
    record, part, write = rng.choice(
        (
            (kind.record, "{0}", kind.write),
            (kind.record, f"`{word}` `=` {{0}}", after(f"{word} =", kind.write)),
            (optional, "`(` {0} `)`", after("(", maybe(kind.write), ")")),
            (optional, "`(` ({0}^)? `)`", after("(", maybe(kind.write), ")")),
            (optional, f"(`{word}` {{0}}^)?", maybe(after(word, kind.write))),
            (optional, f"oilist(`{word}` `(` {{0}} `)`)", maybe(after(f"{word}(", kind.write, ")"))),
            ("UnitAttr", f"(`{word}` {{0}}^)?", one_of(word, "")),
            ("UnitProp", f"(`{word}` {{0}}^)?", one_of(word, "")),
            ("BitsAttr", "qualified({0})", one_of("#gen.bits<w>")),
        )
    )
    op.add(part.format(op.declare("arguments", record)), write)


def add_cpp(op: Record, rng: random.Random) -> None:
    kind = rng.choice(PROPERTIES)
    if rng.random() < 0.7:
        op.add(op.declare("arguments", kind.record), kind.write)
        op.needs_cpp |= kind.needs_cpp
        return
    tag = op.declare("arguments", "I32Attr")
    op.add(f"custom<Tag>({tag}) custom<Echo>(ref({tag}))", one_of("tag<1> again"))
    op.needs_cpp = True


def add_region(op: Record, rng: random.Random) -> None:
    op.traits.add("NoTerminator")
    body = one_of("{ }", "{ %r = arith.addi %i, %i : i32 }")
    record, part, write = rng.choice(
        (
            ("AnyRegion", "`do` {0}", after("do", body)),
            ("MaxSizedRegion<1>", "(`else` {0}^)?", maybe(after("else", body))),
            ("VariadicRegion<AnyRegion>", "`cases` {0}", after("cases", one_of("{ }", "{ }, { }"))),
        )
    )
    op.add(part.format(op.declare("regions", record)), write)


def add_results(op: Record, rng: random.Random) -> None:
    op.results = 1
    record, part, write = rng.choice(
        (
            ("I1", "", one_of("")),
            ("AnyInteger", "`->` type({0})", one_of("-> i8", "-> i64")),
            ("CellType", "`->` type({0})", one_of("-> <4>")),
            ("TokenType", "`->` type({0})", one_of("-> !gen.token")),
            ("Variadic<AnyType>", "`->` type(results)", one_of("-> f32")),
            ("Optional<AnyType>", "(`->` type({0})^)?", one_of("-> index")),
            ("AnyType", "function", one_of("(%i, %f) : (i32, f32) -> i1", "() : () -> f32")),
            ("AnyType", "tied", one_of("%f : f32", "%c : !gen.cell<8>")),
        )
    )
    result = op.declare("results", record)
    if part == "function":
        inputs = op.declare("arguments", "Variadic<AnyType>")
        part = f"`(` {inputs} `)` `:` functional-type({inputs}, results)"
    elif part == "tied":
        source = op.declare("arguments", "AnyType")
        op.traits.add(f'AllTypesMatch<["{source[1:]}", "{result[1:]}"]>')
        part = f"{source} `:` type({source})"
    op.add(part.format(result), write)


def make_op(name: str, rng: random.Random, kinds: list[Kind]) -> Record:
    op = Record(name)
    for index in range(rng.randint(1, 3)):
        if index and rng.random() < 0.7:
            op.literal(rng.choice((",", "*", "+", "=", "->", "?", "...", "call", "round.up", op.keyword())))
        chance = rng.random()
        if chance < 0.4:
            add_operand(op, rng)
        elif chance < 0.9:
            add_attribute(op, rng, kinds)
        else:
            add_cpp(op, rng)
    if rng.random() < 0.15:
        op.add("prop-dict", one_of("<{" + op.declare("arguments", "I64Prop")[1:] + " = 2}>"))
        op.needs_cpp = True
    keyword = rng.choice(("", "", "attributes"))
    op.add("attr-dict-with-keyword" if keyword else "attr-dict", maybe(after(keyword, one_of("{a}", "{b = 1}"))))
    chance = rng.random()
    if chance < 0.5:
        add_results(op, rng)
    elif chance < 0.7:
        add_region(op, rng)
    elif chance < 0.8:
        op.traits.add("Terminator")
        op.add(
            "`to` " + op.declare("successors", rng.choice(("AnySuccessor", "VariadicSuccessor<AnySuccessor>"))),
            one_of("to ^next"),
        )
    if sum(each.startswith(("Variadic", "Optional<")) for each in op.lists.get("arguments", [])) > 1:
        op.traits.add("AttrSizedOperandSegments")
    return op


def definition_of(record: Record, base: str) -> str:
    """It is one line, so that a line with an error can be left out."""
    operators = {
        "arguments": "ins",
        "parameters": "ins",
        "results": "outs",
        "regions": "region",
        "successors": "successor",
    }
    body = "".join(f"let {among} = ({operators[among]} {', '.join(each)}); " for among, each in record.lists.items())
    body += f'let assemblyFormat = "{" ".join(record.format)}";'
    name = record.name.capitalize()
    if base == "Op":
        return f'def Gen_{name}Op : Op<Gen_Dialect, "{record.name}", [{", ".join(sorted(record.traits))}]> {{ {body} }}'
    return f'def {name}{base} : {base}Def<Gen_Dialect, "{name}"> {{ let mnemonic = "{record.name}"; {body} }}'


def program_with(op: Record, rng: random.Random) -> str:
    text = ("%result = " if op.results else "") + f"gen.{op.name} {op.write(rng)}"
    text = (
        text.replace("{ %i, %i }", "{\n    %i,\n    %i\n  }")
        .replace("{ %r", "{\n    %r")
        .replace(": i32 }", ": i32\n  }")
    )
    signature = ", ".join(f"{name}: {each}" for name, each in ARGUMENTS.items())
    label = "^next:\n" if "Terminator" in op.traits else ""
    return f"func.func @f({signature}) {{\n  {text}\n{label}  return\n}}\n"


@dataclass(frozen=True)
class Definition:
    """A record's line in the `.td` file, and a way to write a program that uses it."""

    line: str
    program: Writer
    needs_cpp: bool


def make_dialect(seed: int, ops: int) -> list[Definition]:
    rng = random.Random(seed)
    definitions, kinds = [], list(ATTRIBUTES)
    for number in range(ops // 3):
        base = ("Attr", "Type")[number % 2]
        record = make_parametric(f"{base[0].lower()}{number}", rng)
        start = "func.func private @f() attributes {a = #gen." if base == "Attr" else "func.func private @f() -> (!gen."
        write = after(start + record.name, record.write, "}" if base == "Attr" else ")")
        definitions.append(Definition(definition_of(record, base), touching(write), False))
        if base == "Attr":
            kinds.append(Kind(f"{record.name.capitalize()}Attr", record.write))
    for number in range(ops):
        op = make_op(f"op{number}", rng, kinds)
        definitions.append(Definition(definition_of(op, "Op"), partial(program_with, op), op.needs_cpp))
    return definitions


def touching(write: Writer) -> Writer:
    """A `<` belongs to a name only if it touches it."""
    return lambda rng: write(rng).replace(" <", "<", 1) + "\n"
