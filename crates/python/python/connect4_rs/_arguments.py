"""The checks that many calls make of their arguments."""

from collections.abc import Iterable, Sequence
from numbers import Real
from typing import SupportsIndex

from connect4_rs._native import Game, Rules

Position = str | Game | Sequence[int]


def check_counts(least: int = 0, /, **counts: object) -> None:
    for name, count in counts.items():
        if not isinstance(count, SupportsIndex):
            raise TypeError(f"{name} is an integer, not {count!r}")
        if not least <= count.__index__() < 2**64:
            raise ValueError(f"{name} cannot be {count}")


def check_numbers(least: float, most: float, /, **numbers: object) -> None:
    for name, number in numbers.items():
        if not isinstance(number, Real):
            raise TypeError(f"{name} is a number, not {number!r}")
        if not least <= float(number) <= most:
            raise ValueError(f"{name} is from {least:g} to {most:g}, not {number}")


def check_functions(**functions: object) -> None:
    for name, function in functions.items():
        if not callable(function):
            raise TypeError(f"{name} is a function, not {function!r}")


def rules_or_standard(rules: Rules | None) -> Rules:
    if not isinstance(rules, Rules | None):
        raise TypeError(f"rules is a connect4.Rules, not {rules!r}")
    return rules or Rules()


def two_player_rules(rules: Rules | None, user: str = "an environment") -> Rules:
    rules = rules_or_standard(rules)
    if rules.seats != 2:
        raise ValueError(f"{user} takes two players, not {rules.seats}")
    return rules


def listed(positions: Iterable[Position], name: str) -> list[Position]:
    """Going over a text or a table gives letters or headings, which may pass for positions."""
    is_one = isinstance(positions, str | dict) or hasattr(positions, "columns")
    if is_one or not isinstance(positions, Iterable):
        raise TypeError(f"{name} is a list of positions, not one {type(positions).__name__}")
    return list(positions)


def unfinished(positions: Iterable[Position], rules: Rules, name: str = "positions") -> list[str]:
    """Each position as its moves in text."""
    texts = []
    for index, position in enumerate(listed(positions, name)):
        try:
            if position is None:
                raise TypeError("the position is missing")
            game = Game(position, rules)
        except (TypeError, ValueError) as error:
            raise type(error)(f"{name}[{index}]: {error}") from None
        if game.is_over:
            raise ValueError(f"{name}[{index}]: the game is over, so no column can be played")
        texts.append(game.position)
    return texts
