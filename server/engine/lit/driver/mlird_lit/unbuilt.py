"""Runs the configuration of a suite that has no build, without the statements that need a value from one.

A statement is skipped only if it lacks such a value, or one that a skipped statement would have made. Any other
failure is the configuration's own, and is raised.
"""

from __future__ import annotations
import __future__

import ast
import dis
import inspect
from dataclasses import dataclass
from types import CodeType
from typing import Any, Iterator, NoReturn

import lit.llvm
from lit.TestingConfig import TestingConfig

# Bazel gives its values in a test's environment, where CMake writes them into a site configuration.
BAZEL_VARIABLES = set(
    "RUNFILES_DIR RUNFILES_MANIFEST_FILE TEST_BINARY TEST_SRCDIR TEST_TARGET TEST_TMPDIR TEST_UNDECLARED_OUTPUTS_DIR"
    " TEST_WORKSPACE".split()
)
# lit starts these as None, so reading one that a build would have set raises nothing.
ROOTS = ("test_exec_root", "test_source_root")


class MissingAttribute(AttributeError):
    """`config.llvm_tools_dir`, which a site configuration would have set."""


class MissingParameter(KeyError):
    """`lit_config.params["tools"]`, which the build would have passed with `--param`."""


class MissingName(NameError):
    """A variable that a skipped statement would have set."""


def missing_attribute(_: object, name: str) -> NoReturn:
    raise MissingAttribute(name)


class Parameters(dict):  # type: ignore[type-arg]  # Python 3.8 cannot subscript dict.
    def __missing__(self, name: str) -> NoReturn:
        raise MissingParameter(name)


class Variables(dict):  # type: ignore[type-arg]
    """The globals of a configuration file."""

    def __init__(self, given: dict[str, Any]) -> None:
        super().__init__(given)
        self.unknown: set[str] = set()

    def __missing__(self, name: str) -> NoReturn:
        raise MissingName(name) if name in self.unknown else KeyError(name)

    def forget_set_by(self, code: CodeType) -> None:
        """After `flags = ""` and a skipped `if config.gpu: flags = "-gpu"`, the value of `flags` is unknown."""
        for instruction in dis.get_instructions(code):
            if instruction.opname == "STORE_NAME" and not inspect.ismodule(self.get(instruction.argval)):
                self.unknown.add(instruction.argval)
                self.pop(instruction.argval, None)


@dataclass
class Skipped:
    place: str
    # The strings in the statement and the attributes that it sets, which tell what it may have been for.
    words: set[str]


def words_in(statement: ast.AST) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr


def reads(statement: ast.AST, variable: str, attribute: str) -> bool:
    return any(
        isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Load)
        and isinstance(node.value, ast.Name)
        and (node.value.id, node.attr) == (variable, attribute)
        for node in ast.walk(statement)
    )


def offer_llvm_config(lit_config: Any, config: Any) -> None:
    """A site configuration makes `llvm_config`. That adds features, so only a suite that asks for it gets it."""

    def make(name: str) -> Any:
        if name != "llvm_config":
            raise AttributeError(f"module 'lit.llvm' has no attribute '{name}'")
        lit.llvm.initialize(lit_config, config)
        return lit.llvm.llvm_config

    vars(lit.llvm)["__getattr__"] = make


class Unbuilt:
    def __init__(self, lit_config: Any) -> None:
        self.skipped: list[Skipped] = []
        self.lacks_import_path = False
        TestingConfig.__getattr__ = missing_attribute
        lit_config.params = Parameters(lit_config.params)
        vars(lit.llvm).pop("llvm_config", None)

    def run(self, source: bytes, path: str, given: dict[str, Any]) -> None:
        variables, config = Variables(given), given["config"]
        offer_llvm_config(given["lit_config"], config)
        flags = compile(source, path, "exec", dont_inherit=True).co_flags & __future__.annotations.compiler_flag
        for statement in ast.parse(source, path).body:
            code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
            if self.reads_unset_root(statement, config) or not self.completes(code, variables):
                self.skipped.append(Skipped(f"{path}:{statement.lineno}", set(words_in(statement))))
                self.lacks_import_path |= reads(statement, "sys", "path") or reads(statement, "site", "addsitedir")
                variables.forget_set_by(code)

    def reads_unset_root(self, statement: ast.AST, config: Any) -> bool:
        """Until something is skipped, the suite may be one that needs no build and means to test for None."""
        unset = [name for name in ROOTS if getattr(config, name) is None]
        return bool(self.skipped) and any(reads(statement, "config", name) for name in unset)

    def completes(self, code: CodeType, variables: Variables) -> bool:
        try:
            exec(code, variables)
        except Exception as error:
            if not self.is_for_lack_of_build(error):
                raise
            return False
        return True

    def is_for_lack_of_build(self, error: Exception) -> bool:
        if isinstance(error, (MissingAttribute, MissingParameter, MissingName)):
            return True
        if isinstance(error, KeyError):
            # Such as `config.environment["ACME_HOME"]`, after the statement that sets it was skipped.
            keys = BAZEL_VARIABLES.union(*(each.words for each in self.skipped))
            return any(isinstance(key, str) and key in keys for key in error.args)
        return isinstance(error, ModuleNotFoundError) and self.lacks_import_path
