"""The pygame script whose game loop calls `minimax(board, depth, alpha, beta, True)`.

The loop cannot run, so the call is read from it, with the depth that its author chose.
"""

import ast
import contextlib
import importlib
import os
import re
from collections.abc import Iterator
from types import MethodType
from typing import Any

from . import statements
from .agents import arguments
from .bots import Course, NoBot
from .reach import Reach, steps
from .script import Script

USUAL_DEPTH = 4
OWN_PIECE = re.compile(r"(ai|bot|comp|cpu|max)\w*(pie?ce|disc|token)", re.IGNORECASE)
OTHER_PIECE = re.compile(r"(player|human|opp|user|min)\w*(pie?ce|disc|token)", re.IGNORECASE)
MAXIMIZING = re.compile(r"(is_?)?max", re.IGNORECASE)
COLUMN = re.compile(r"col|move", re.IGNORECASE)


class Harness(Course):
    def __init__(self, script: Script) -> None:
        super().__init__(script)
        self._names = vars(script.module) | members_of_game(script)
        self._nodes = nodes_of(script.plan["file"])
        self._loops = [
            node for file in importers_of(script.plan["file"]) for node in nodes_of(file)
        ]
        searches = [name for name, value in self._names.items() if is_search(value)]
        if not searches:
            raise NoBot(f"{script.plan['file']} has no function with a `maximizingPlayer`")
        calls = {name: self._calls_of(name, searches) for name in searches}
        called = [name for name in searches if calls[name]] or searches
        # Of a search with pruning and one without, the first has more arguments.
        name = max(called, key=lambda own: len(arguments(self._names[own])))
        if len(called) > 1:
            self._doubts.append(f"Its game has several searches, and `{name}` was marked.")
        self._search, self._uses = self._names[name], [name]
        self._own, self._other = self._pieces()
        self._is_bottom_first = self._has_bottom_first()
        self._depth = self._depth_in(calls[name])
        self._place = self._place_of_column(calls[name])

    def _find(self, name: str) -> Any:
        return self._names.get(name, super()._find(name))

    def minimax_move(self) -> Any:
        turn, empty = self._turn, self._empty_board()
        if (len(empty), len(empty[0])) != (turn.rows, turn.columns):
            raise ValueError(f"it is written for {len(empty[0])} columns and {len(empty)} rows")
        board = turn.own_board(empty[0][0], self._own, self._other)
        for row, cells in enumerate(board[::-1] if self._is_bottom_first else board):
            empty[row][:] = cells
        names = arguments(self._search)[1:]
        answer = self._search(empty, *map(self._argument, names), **self._depth_by_name(names))
        return answer[self._place] if isinstance(answer, (tuple, list)) else answer

    def _empty_board(self) -> Any:
        make = self._find("create_board")
        if callable(make) and not arguments(make):
            return make()
        size = self._find("ROW_COUNT") or 6, self._find("COLUMN_COUNT") or 7
        return importlib.import_module("numpy").zeros(size)

    def _pieces(self) -> tuple[Any, Any]:
        """The discs of the bot and of its opponent, by the names that the search has for them."""
        found = Reach(self._script.modules)
        found.add_value(self._search)
        members = {own.argval for own in steps(self._search.__code__) if own.opname == "LOAD_ATTR"}
        names = sorted(members | {name for _, name in found.reads}, key=lambda own: (len(own), own))
        own, other = (next(filter(kind.match, names), "") for kind in (OWN_PIECE, OTHER_PIECE))
        if self._find(own) is None or self._find(other) is None:
            raise NoBot("its search has no `AI_PIECE` and `PLAYER_PIECE`")
        return self._find(own), self._find(other)

    def _has_bottom_first(self) -> bool:
        """Row 0 is the bottom, unless the student's own first disc lands elsewhere."""
        for name in self._search.__code__.co_names:
            if "row" in name.lower() and len(arguments(self._find(name))) == 2:
                return bool(self._find(name)(self._empty_board(), 0) == 0)
        self._doubts.append("Row 0 was taken to be the bottom, which its code does not confirm.")
        return True

    def _argument(self, name: str) -> Any:
        if "depth" in name.lower():
            return self._depth
        if MAXIMIZING.match(name):
            return True
        if name.lower() in ("alpha", "a", "beta", "b"):
            return self._turn.inf * (-1 if name.lower().startswith("a") else 1)
        raise TypeError(f"the course gives its search no `{name}`, so the settings need a `call`")

    def _depth_by_name(self, required: tuple[str, ...]) -> dict[str, int]:
        return (
            {"depth": self._depth} if "depth" in set(parameters(self._search)) - {*required} else {}
        )

    def _calls_of(self, name: str, searches: list[str]) -> list[tuple[ast.Call, ast.AST]]:
        """Each call from outside the searches, with the node that holds it."""

        def within(parent: ast.AST) -> Iterator[tuple[ast.Call, ast.AST]]:
            for child in ast.iter_child_nodes(parent):
                if isinstance(child, ast.Call) and last_name(child.func) == name:
                    yield child, parent
                if getattr(child, "name", None) not in searches:
                    yield from within(child)

        return list(within(ast.Module(self._nodes, []))) or list(
            within(ast.Module(self._loops, []))
        )

    def _depth_in(self, calls: list[tuple[ast.Call, ast.AST]]) -> int:
        depths: set[int] = set()
        for call, _ in calls:
            given = dict(zip(parameters(self._search), call.args, strict=False))
            given |= {word.arg or "": word.value for word in call.keywords}
            for node in (value for name, value in given.items() if "depth" in name.lower()):
                depths |= self._values_of(node)
        depth = max(depths, default=USUAL_DEPTH)
        if len(depths) != 1:
            how = "has several depths" if depths else "has no fixed depth"
            self._doubts.append(f"Its game {how}, so it was marked at depth {depth}.")
        return depth

    def _values_of(self, node: ast.expr) -> set[int]:
        """A number, or those that the script gives to a name anywhere."""
        if not isinstance(node, (ast.Name, ast.Attribute)):
            return (
                {node.value}
                if isinstance(node, ast.Constant) and type(node.value) is int
                else set()
            )
        loaded = self._find(last_name(node))
        assigned = [
            own.value
            for statement in self._nodes + self._loops
            for own in ast.walk(statement)
            if isinstance(own, ast.Assign) and isinstance(own.value, ast.Constant)
            if any(last_name(target) == last_name(node) for target in own.targets)
        ]
        values = set().union(*map(self._values_of, assigned))
        return {own for own in values | ({loaded} if type(loaded) is int else set()) if own > 0}

    def _place_of_column(self, calls: list[tuple[ast.Call, ast.AST]]) -> int:
        """Where the column is in what the search returns, as the loop takes that apart."""
        for _, parent in calls:
            if isinstance(parent, ast.Subscript) and (index := self._values_of(parent.slice)):
                return index.pop()
            if isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Tuple):
                names = [ast.unparse(own) for own in parent.targets[0].elts]
                return next((at for at, own in enumerate(names) if COLUMN.search(own)), 0)
        return 0


def parameters(function: Any) -> tuple[str, ...]:
    code = function.__code__
    return tuple(code.co_varnames[isinstance(function, MethodType) : code.co_argcount])


def last_name(node: ast.expr) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def nodes_of(file: str) -> list[ast.stmt]:
    read = statements.read(file).statements
    return [own.node for own in read if isinstance(own.node, ast.stmt)]


def importers_of(file: str) -> Iterator[str]:
    """The game loop may be in a file of its own."""
    pattern = re.compile(rf"(from|import) +{re.escape(file.partition('.')[0])}\b")
    for other in sorted(own for own in os.listdir() if own.endswith(".py")):
        with contextlib.suppress(SyntaxError):
            if any(pattern.match(own.text) for own in statements.read(other).statements):
                yield other


def members_of_game(script: Script) -> dict[str, Any]:
    """Those of a new game, if the script has been turned into a class."""
    if any(map(is_search, vars(script.module).values())):
        return {}
    for kind in vars(script.module).values():
        has_search = isinstance(kind, type) and any(map(is_search, vars(kind).values()))
        if has_search and len(arguments(kind.__init__)) <= 1:
            game = kind()
            return {name: getattr(game, name) for name in [*vars(kind), *vars(game)]}
    return {}


def is_search(value: Any) -> bool:
    return bool(arguments(value)) and any(
        re.search("(?i)maximi[sz]", own) for own in parameters(value)
    )
