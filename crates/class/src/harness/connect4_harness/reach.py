"""Which global names a piece of code can reach, to tell whether a statement matters to the bot."""

import ast
import dis
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .statements import Statement

# A name, with the identity of the module's dictionary that holds it.
Global = tuple[int, str]
UNCHANGING = (bool, int, float, str, bytes, tuple, frozenset, range, type(None))


class Reach:
    def __init__(self, modules: Iterable[ModuleType], known: set[int] | None = None) -> None:
        """It looks only into the student's `modules`, and into no object that is `known`."""
        self.spaces = {id(vars(module)) for module in modules}
        self.seen = set(known or ())
        self.reads: set[Global] = set()
        self.writes: set[Global] = set()
        self.imports: set[str] = set()
        # The objects that may be changed through what is read.
        self.changeable: set[int] = set()

    def add_code(self, code: CodeType, names: dict[str, Any]) -> None:
        for step in steps(code):
            if step.opname in ("STORE_GLOBAL", "DELETE_GLOBAL"):
                self.writes.add((id(names), step.argval))
            elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                self.add_name(step.argval, names)
            elif step.opname == "IMPORT_NAME":
                self.imports.add(step.argval)

    def add_name(self, name: str, names: dict[str, Any]) -> None:
        self.reads.add((id(names), name))
        value = names.get(name)
        if not isinstance(value, (*UNCHANGING, FunctionType, type, ModuleType)):
            self.changeable.add(id(value))
        self.add_value(value)

    def add_value(self, value: Any) -> None:
        if id(value) in self.seen:
            return
        self.seen.add(id(value))
        if isinstance(value, FunctionType):
            if id(value.__globals__) in self.spaces:
                self.add_code(value.__code__, value.__globals__)
        elif isinstance(value, ModuleType):
            if id(vars(value)) in self.spaces:
                for name in [own for own in vars(value) if not own.startswith("__")]:
                    self.add_name(name, vars(value))
        else:
            for kind in (value if isinstance(value, type) else type(value)).__mro__:
                for member in list(vars(kind).values()):
                    if isinstance(getattr(member, "__func__", member), FunctionType):
                        self.add_value(getattr(member, "__func__", member))
        if callable(value) and not isinstance(value, (type, ModuleType)):
            for inner in ("__wrapped__", "__self__", "func"):
                self.add_value(getattr(value, inner, None))


def steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from steps(constant)


def names_bound(statement: Statement) -> set[str]:
    if isinstance(statement.node, SyntaxError):
        return set()
    if isinstance(statement.node, (ast.FunctionDef, ast.ClassDef)):
        return {statement.node.name}
    names = set()
    for node in ast.walk(statement.node):
        if isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def matters(
    statement: Statement, names: dict[str, Any], bot: Reach, modules: list[ModuleType]
) -> bool:
    """Whether it sets a name that the bot reads, or has an object that the bot has too."""
    own = Reach(modules, bot.seen)
    try:
        own.add_code(statement.compiled(), names)
    except SyntaxError:
        return False
    writes = own.writes | {(id(names), name) for name in names_bound(statement)}
    return bool(writes & bot.reads or own.changeable & bot.changeable)
