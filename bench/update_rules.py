"""What must hold after `mlird test --update`, as judged by the real mlir-opt and FileCheck."""

import re
from dataclasses import dataclass

from input_changes import VALUE
from lit_tests import Directive, Test, split_directives
from mutants import MARKER

VIOLATIONS = {
    "fails": "the file was changed, and the test still fails",
    "weakened": "the new checks also accept the old output",
    "deleted": "the same, where there are fewer directives than before",
    "text": "something other than a directive was changed",
    "others": "directives of a function whose output is the same were changed",
    "ssa-name": "the new directives write out more SSA names than those that they replace",
    "silent": "the file is the same, and no reason was given",
    "untrue": "it says that the file is not updated when it is, or its exit status is not the test's",
}
OUTPUT_FUNCTION = re.compile(r'(?m)^( *)"?\w+\.func\b.*(?:\n(?:\1(?: |\^).*\n)*\1\}.*)?')
VARIABLE_OR_REGEX = re.compile(r"\{\{.*?\}\}|\[\[[#$@A-Za-z_].*?\]\]")
# Remarks are indented, under the line with the verdict.
REASON = re.compile(r"(?m)^\[\d+/\d+\] FAIL .*\n  \S")


@dataclass(frozen=True)
class Case:
    """A test that passed on `old_outputs`, and whose input has been changed so that it fails on `new_outputs`."""

    kind: str
    original: str
    mutated: str
    old_outputs: list[str]
    new_outputs: list[str]
    # Those of `Test.matches` for the mutated file on the old outputs.
    old_matches: list[tuple[int, int, int]]


def unchanged_lines(output: str, other: str) -> set[int]:
    """The lines of the chunks and functions that the other output has too, with the same aliases."""
    lines: set[int] = set()
    first = 0
    for chunk, other_chunk in zip(output.split(MARKER), other.split(MARKER)):
        if chunk == other_chunk:
            lines.update(range(first, first + chunk.count("\n") + 1))
        changed_aliases = {
            each[1] for each in re.finditer(r"(?m)^([#!]\w+) = .*\n", chunk) if each[0] not in other_chunk
        }
        for function in OUTPUT_FUNCTION.finditer(chunk):
            if function[0] + "\n" in other_chunk and changed_aliases.isdisjoint(re.findall(r"[#!]\w+", function[0])):
                start = first + chunk.count("\n", 0, function.start())
                lines.update(range(start, start + function[0].count("\n") + 1))
        first += chunk.count("\n") + 1
    return lines


def of_other_functions(
    directives: list[Directive], matches: list[tuple[int, int, int]], outputs: list[str], others: list[str]
) -> list[Directive]:
    """The directives that match only in parts of the outputs which the change of the input does not reach."""
    unchanged = [unchanged_lines(output, other) for output, other in zip(outputs, others, strict=True)]
    is_apart: dict[int, bool] = {}
    for line, run, place in matches:
        is_apart[line] = is_apart.get(line, True) and place in unchanged[run]
    found = []
    # A CHECK-NOT matches nowhere, so it goes with the directives on both sides of it.
    unmatched: list[Directive] = []
    previous = False
    for directive in directives:
        if directive.line not in is_apart:
            unmatched.append(directive)
            continue
        if is_apart[directive.line]:
            found += [*unmatched, directive] if previous else [directive]
        unmatched, previous = [], is_apart[directive.line]
    return found


def ssa_names(directives: list[Directive]) -> set[str]:
    """An argument's name, such as %arg1, is left out: it says which argument is meant, and no new op changes it."""
    names = {name for each in directives for name in re.findall(VALUE, VARIABLE_OR_REGEX.sub(" ", each.text))}
    return {name for name in names if not re.fullmatch(r"%arg\d+", name)}


def violations(test: Test, case: Case, updated: str, said: str, status: int) -> list[str]:
    """The test's file must hold `updated`."""
    if updated == case.mutated:
        return ["untrue"] if status != 1 else [] if REASON.search(said) else ["silent"]
    before, old_text = split_directives(case.mutated, test.runs)
    after, new_text = split_directives(updated, test.runs)
    outputs = test.outputs()
    passes = outputs is not None and test.accepts(outputs)
    accepts_old = test.accepts(case.old_outputs)

    apart = of_other_functions(before, case.old_matches, case.old_outputs, case.new_outputs)
    remaining = iter((each.gap, each.text) for each in after)
    keeps_others = all((each.gap, each.text) in remaining for each in apart)
    old_places = {(each.gap, each.text) for each in before}
    written = [each for each in after if (each.gap, each.text) not in old_places]
    if outputs and passes:
        now_apart = of_other_functions(after, test.matches(outputs), outputs, case.old_outputs)
        keeps_others &= set(now_apart).isdisjoint(written)

    broken = {
        "fails": not passes,
        "weakened": accepts_old and len(after) >= len(before),
        "deleted": accepts_old and len(after) < len(before),
        "text": old_text != new_text,
        # Gaps can be compared only in the same text.
        "others": old_text == new_text and not keeps_others,
        "ssa-name": old_text == new_text and len(ssa_names(written)) > len(ssa_names(list(set(before) - set(after)))),
        "untrue": status != (0 if passes else 1) or "\n  not updated" in said,
    }
    return [name for name, is_broken in broken.items() if is_broken]
