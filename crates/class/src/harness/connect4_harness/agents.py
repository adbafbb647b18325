"""Which of a script's functions may be its Kaggle agent."""

import re
from types import FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from .reach import Reach

NAMED = re.compile(r"(my_?)?agent", re.IGNORECASE)
# The opponents that tutorials begin with.
SAMPLE = re.compile(r"random|middle|leftmost|opponent|dummy|baseline", re.IGNORECASE)


class Offer(NamedTuple):
    name: str | None
    # 0 for what its author most likely meant, 1 for another agent, and 2 for a guess.
    rank: int


def arguments(function: Any) -> tuple[str, ...]:
    """Those that have no default."""
    if isinstance(function, MethodType):
        return arguments(function.__func__)[1:]
    if not isinstance(function, FunctionType):
        return ()
    code = function.__code__
    return code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())]


def takes_observation(function: Any) -> bool:
    names = arguments(getattr(function, "__wrapped__", function))
    is_second_the_rules = len(names) == 2 and names[1].lstrip("_").startswith(("conf", "cfg"))
    return len(names) in (1, 2) and names[0].lstrip("_").startswith("obs") or is_second_the_rules


def offers(module: ModuleType, modules: list[ModuleType]) -> list[Offer]:
    """Kaggle plays a file's last callable, but a script may go on with its tests."""
    names = vars(module)
    callables = [own for own in reversed(names) if callable(names[own]) and own[:2] != "__"]
    callables = [own for own in callables if not isinstance(names[own], (type, ModuleType))]
    agents = [own for own in callables if NAMED.fullmatch(own) or takes_observation(names[own])]

    def reach(name: str) -> Reach:
        found = Reach(modules)
        found.add_value(names[name])
        return found

    called = {name for own in agents for _, name in reach(own).reads - {(id(names), own)}}
    free = [own for own in agents if own not in called] or agents
    serious = [own for own in free if not SAMPLE.search(own)] or free
    meant = [own for own in serious if NAMED.fullmatch(own)] + serious[:1]
    ranks = {own: int(own not in meant) for own in meant + serious}
    if not ranks:
        fitting = (own for own in callables if not isinstance(names[own], FunctionType))
        plain = (own for own in callables if len(arguments(names[own])) in (1, 2))
        guesses = {next(plain, None), next(fitting, None)}
        ranks = {own: 2 for own in callables if own in guesses}
    # One function under two names is one agent.
    distinct = {id(names[own]): Offer(own, rank) for own, rank in reversed(ranks.items())}
    return sorted(distinct.values(), key=lambda own: list(ranks).index(own.name or ""))
