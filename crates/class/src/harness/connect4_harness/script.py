"""Runs the student's files statement by statement, and goes on past those that cannot run."""

import ast
import contextlib
import importlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

from . import stand_ins, statements
from .plan import Plan
from .statements import Statement

# Scaffolding that plays whole games, which can take minutes.
GAMES = re.compile(r"\b(env\w*\.(run|play|render)|evaluate|get_win_percentages)\(")
# Code that asks this often catches every refusal, and would ask for ever.
MOST_REFUSALS = 100


class Skip(NamedTuple):
    statement: Statement
    names: dict[str, Any]
    why: str
    cause: BaseException | None
    order: int


class Script:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.folder = os.getcwd()
        self.module = ModuleType("__main__")
        self.modules: list[ModuleType] = []
        self.skips: list[Skip] = []
        # These run only if the plan insists on them.
        self.passed_over: list[Skip] = []
        self.refusals = 0
        self.shell = stand_ins.Shell(self.run_text, self.run_file)
        stand_ins.install(self.shell)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        sys.path.insert(0, self.folder)
        # A project's imports may start from its top.
        sys.path += [os.path.abspath("../" * steps) for steps in range(1, plan["depth"] + 1)]

    def begin(self, statement: Statement | None) -> None:
        """A rehearsal notes here which statement is running."""

    def give_up(self, why: str) -> None:
        """A rehearsal ends here, to start again without the statement that is running."""

    def load(self, file: str) -> ModuleType:
        """Runs the bot's file, as a module of its own."""
        document = statements.read(file)
        stem = os.path.basename(file).partition(".")[0]
        self.module = ModuleType("__main__" if document.is_notebook else stem)
        self.module.__file__ = os.path.abspath(file)
        self.modules.append(self.module)
        # What its author pickled names `__main__`.
        sys.modules["__main__"] = self.module
        if stem not in sys.stdlib_module_names and not document.is_notebook:
            sys.modules[stem] = self.module
        with self.loading():
            self.run(document.statements, vars(self.module), not self.plan["is_imported"])
        return self.module

    def load_beside(self, file: str) -> None:
        with self.loading():
            importlib.import_module(file.removesuffix(".py"))

    def adapt(self, adapter: str) -> ModuleType:
        """The teacher's adapter imports the bot's file as `student`, and none of it is skipped."""
        sys.modules["student"] = self.module
        module = ModuleType("course_adapter")
        module.__file__ = os.path.abspath(adapter)
        self.modules.append(module)
        with self.loading():
            run_whole(statements.read(adapter).statements, module)
        return module

    def forget(self) -> None:
        """Lets the next load begin afresh."""
        if not self.modules:
            return
        loaded = set(map(id, self.modules))
        for name in [name for name, own in sys.modules.items() if id(own) in loaded]:
            del sys.modules[name]
        # A function and its globals hold each other, which the collector is slow to notice.
        for module in self.modules:
            vars(module).clear()
        for kept in (self.modules, self.skips, self.passed_over, self.shell.written):
            kept.clear()

    @contextlib.contextmanager
    def loading(self) -> Iterator[None]:
        stand_ins.Person.refuse = self.refuse
        try:
            yield
        finally:
            stand_ins.Person.refuse = None

    def run(self, all_of: Iterable[Statement], names: dict[str, Any], is_main: bool) -> None:
        for statement in all_of:
            is_insisted = statement.key in self.plan["insisted"]
            if statement.is_guarded and names["__name__"] != "__main__" and not is_insisted:
                if is_main:
                    self.passed_over.append(self.skip(statement, names, ""))
            elif self.plays_games(statement) and not is_insisted:
                self.passed_over.append(self.skip(statement, names, "it only plays games"))
            elif why := self.plan["left_out"].get(statement.key):
                self.skips.append(self.skip(statement, names, why))
            else:
                self.run_one(statement, names)

    def run_one(self, statement: Statement, names: dict[str, Any]) -> None:
        self.refusals = 0
        self.begin(statement)
        try:
            exec(statement.compiled(), names)
        except BaseException as error:
            self.skips.append(
                self.skip(statement, names, reason(error), error.with_traceback(None))
            )
        self.begin(None)

    def skip(
        self,
        statement: Statement,
        names: dict[str, Any],
        why: str,
        cause: BaseException | None = None,
    ) -> Skip:
        return Skip(statement, names, why, cause, len(self.skips) + len(self.passed_over))

    def run_text(self, text: str) -> None:
        name = f"{self.plan['file']}, a timed cell"
        for statement in statements.of_cell(name, text):
            exec(statement.compiled(), vars(self.module))

    def run_file(self, file: str) -> None:
        self.run(statements.read(file).statements, vars(self.module), True)

    def plays_games(self, statement: Statement) -> bool:
        scaffolding, text = self.plan["scaffolding"], statement.text
        is_call = isinstance(statement.node, ast.Expr) and not text.startswith("get_ipython")
        return bool(is_call and scaffolding and GAMES.search(text) and re.search(scaffolding, text))

    def refuse(self, why: str) -> NoReturn:
        self.refusals += 1
        if self.refusals == MOST_REFUSALS:
            self.give_up(why)
        raise stand_ins.NeedsAPerson(why)

    def find_spec(self, name: str, path: Any = None, _: Any = None) -> ModuleSpec | None:
        """The student's other files run in the same way, since one may end with a game."""
        spec = PathFinder.find_spec(name, path)
        is_source = spec and isinstance(spec.loader, SourceFileLoader)
        if spec and is_source and (spec.origin or "").startswith(self.folder + os.sep):
            vars(spec.loader)["exec_module"] = self.import_module
        return spec

    def import_module(self, module: ModuleType) -> None:
        document = statements.read(module.__file__ or "")
        self.modules.append(module)
        if stand_ins.Person.refuse:
            self.run(document.statements, vars(module), False)
        else:
            # No rehearsal hears of what is imported during a move, so nothing may be skipped.
            run_whole(document.statements, module)


def run_whole(all_of: list[Statement], module: ModuleType) -> None:
    for statement in all_of:
        if not statement.is_guarded:
            exec(statement.compiled(), vars(module))


def reason(error: BaseException) -> str:
    if isinstance(error, stand_ins.NeedsAPerson):
        return str(error)
    if isinstance(error, stand_ins.NeedsAShell):
        return "it is a command for the notebook's shell"
    if isinstance(error, SystemExit):
        return "it ends the program"
    return f"it raised {type(error).__name__}: {error!s:.200}".removesuffix(": ")
