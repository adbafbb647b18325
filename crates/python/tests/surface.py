"""Lists the package's names, arguments and result keys, and compares two such listings."""

import ast
import inspect
from collections.abc import Iterable, Iterator

import connect4
from connect4 import Rules, gymnasium, pettingzoo


def describe(path: str, item: object) -> str:
    try:
        signature = inspect.signature(item)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return path
    bare = [own.replace(annotation=own.empty) for own in signature.parameters.values()]
    # This is how a dataclass shows a default that it makes anew each time.
    return f"{path}{inspect.Signature(bare)}".replace("<factory>", "...")


def listing() -> Iterator[str]:
    for module in connect4, gymnasium, pettingzoo:
        for name in module.__all__:
            path, item = f"{module.__name__}.{name}", getattr(module, name)
            yield describe(path, item)
            for member in sorted(vars(item)) if inspect.isclass(item) else ():
                if not member.startswith("_"):
                    yield describe(f"{path}.{member}", getattr(item, member))
    standings = connect4.tournament([lambda game: None, "greedy"], games=2)
    grade = connect4.grade("random", Rules(columns=5, rows=4), positions=20, baselines=["greedy"])
    for result in standings, grade:
        for name, value in vars(result).items():
            keys = (
                f"[{', '.join(value[0])}]"
                if isinstance(value, list) and value and isinstance(value[0], dict)
                else ""
            )
            yield f"{type(result).__name__}.{name}{keys}"
    yield f"Solver.review[{', '.join(connect4.Solver().review('4')[0])}]"


def promises(line: str) -> tuple[str, set[str], set[str]]:
    """A line's name, what it offers to a caller, and the arguments that it demands of one."""
    name, bracket, rest = line.partition("(")
    if not bracket:
        name, _, keys = line.removesuffix("]").partition("[")
        return name, {"a value", *(f"the key {key}" for key in keys.split(", ") if key)}, set()
    function = ast.parse(f"def function({rest}: pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    given = function.args
    placed = [*given.posonlyargs, *given.args]
    defaults = [None] * (len(placed) - len(given.defaults)) + given.defaults + given.kw_defaults
    offers = {f"{own.arg} in place {place}" for place, own in enumerate(placed, 1)}
    offers |= {f"{own.arg} by name" for own in [*given.args, *given.kwonlyargs]}
    offers |= {"a call"}
    demands = set()
    for own, default in zip([*placed, *given.kwonlyargs], defaults, strict=True):
        if default is None:
            demands.add(own.arg)
        else:
            offers.add(f"{own.arg}={ast.unparse(default)}")
    return name, offers, demands


def breaks(released: Iterable[str], today: Iterable[str]) -> Iterator[str]:
    """Describes all that a program could do with `released` and cannot do `today`."""
    found = {name: (offers, demands) for name, offers, demands in map(promises, today)}
    for name, offered, demanded in map(promises, released):
        if name not in found:
            yield f"{name} is gone"
            continue
        offers, demands = found[name]
        yield from (f"{name} has lost {offer}" for offer in sorted(offered - offers))
        yield from (f"{name} now demands {argument}" for argument in sorted(demands - demanded))


if __name__ == "__main__":
    print(*listing(), sep="\n")
