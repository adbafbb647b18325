"""The ways in which a loaded script is asked for a move."""

import builtins
import importlib
import os
import re
import time
from types import ModuleType
from typing import Any

from .script import Script
from .vocabulary import WORDS, Request, Turn


class NoBot(Exception):
    pass


class NoMove(Exception):
    pass


class Struct(dict[str, Any]):
    """A dictionary whose keys are attributes too, as in Kaggle's arguments."""

    def __init__(self, /, *entries: Any, **named: Any) -> None:
        super().__init__(*entries, **named)
        self.__dict__ = self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


class Agent:
    """A function of Kaggle's observation and configuration."""

    def __init__(self, function: Any, module: ModuleType, spare_seconds: float) -> None:
        self.function, self.file, self.spare = function, module.__file__, spare_seconds

    def __call__(self, request: Request) -> Any:
        turn, start = Turn(request), time.monotonic()
        seen = Struct(
            board=turn.flat(request["grid"]),
            mark=turn.player,
            step=len(turn.moves),
            remainingOverageTime=max(self.spare, 0),
        )
        timeout = turn.seconds if turn.seconds % 1 else int(turn.seconds)
        rules = Struct(columns=turn.columns, rows=turn.rows, inarow=turn.connect)
        rules.update(actTimeout=timeout, timeout=timeout, agentTimeout=60, runTimeout=1200)
        rules.update(episodeSteps=1000, __raw_path__=self.file)
        code = getattr(self.function, "__code__", None)
        action = self.function(*(seen, rules)[: code.co_argcount if code else 2])
        self.spare -= max(time.monotonic() - start - turn.seconds, 0)
        return action


class Course:
    """What a course's own part of the harness builds on. Its public members join the vocabulary."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._turn: Turn
        # What the teacher should know of how the call was made.
        self._doubts: list[str] = []
        # The student's names that it looks up by itself.
        self._uses: list[str] = []

    @staticmethod
    def _prepare() -> None:
        """It is called before the student's files run."""

    def _find(self, name: str) -> Any:
        """The bot's own file comes first, and then those that it has imported."""
        return next((vars(own)[name] for own in self._script.modules if name in vars(own)), None)


class Call:
    """An expression in the student's names and the vocabulary."""

    def __init__(self, text: str, script: Script, course: Course) -> None:
        self.code = compile(text, "<call>", "eval")
        self.course = course
        self.own = {name: getattr(self.course, name) for name in dir(self.course) if name[0] != "_"}
        self.words = set(re.findall(r"(?<![.\w])[^\W\d]\w*", text)) - {*WORDS, *self.own}
        self.script = script
        self.import_missing()
        if "array" in self.code.co_names:
            # It is loaded before the clock runs.
            importlib.import_module("numpy")

    def import_missing(self) -> None:
        """The call may join names from files that do not import each other."""
        files = sorted(own for own in os.listdir() if own.endswith(".py"))
        for word in sorted(self.words - set(vars(builtins))):
            for file in files if self.course._find(word) is None else []:
                with open(file, "rb") as source:
                    if re.search(rf"(?m)^(def|class) +{word}\b".encode(), source.read()):
                        self.script.load_beside(file)
                        break

    def __call__(self, request: Request) -> Any:
        turn = self.course._turn = Turn(request)
        modules = self.script.modules[::-1]
        names = {word: vars(own)[word] for own in modules for word in self.words & vars(own).keys()}
        return eval(self.code, names | {word: getattr(turn, word) for word in WORDS} | self.own)


def load(script: Script) -> Agent | Call | None:
    """Runs the script, and gives its bot, unless the plan leaves open which agent that is."""
    plan = script.plan
    course: type[Course] = Course
    if plan["harness"]:
        course = importlib.import_module(f".{plan['harness']}", __package__).Harness
    course._prepare()
    module, name = script.load(plan["file"]), plan["agent"]
    if plan["call"]:
        return Call(plan["call"], script, course(script))
    if plan["adapter"]:
        module = script.adapt(plan["adapter"])
        name = next((own for own in reversed(vars(module)) if callable(vars(module)[own])), "agent")
    elif written := written_agent(script):
        module = script.load(written)
    if name is None:
        return None
    if not callable(vars(module).get(name)):
        raise NoBot(f"{plan['file']} has no function `{name}`")
    return Agent(vars(module)[name], module, plan["spare_seconds"])


def written_agent(script: Script) -> str | None:
    """The file with an agent that a notebook has written for Kaggle."""
    usual = ("submission.py", "main.py")
    for file in sorted(reversed(script.shell.written), key=lambda own: own not in usual):
        with open(file, encoding="utf-8") as source:
            pattern = r"(?m)^def +((my_?)?agent *\(|\w+ *\(\s*_?obs)"
            if file.endswith(".py") and re.search(pattern, source.read()):
                return file
    return None
