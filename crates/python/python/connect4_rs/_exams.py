"""The solved positions of grades. The last few sets are kept, since training grades often."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Literal

from connect4_rs import _native
from connect4_rs._arguments import Position, check_counts, rules_or_standard, unfinished
from connect4_rs._batched import Masks, Observations
from connect4_rs._native import Rules

PositionSet = Literal["default", "early", "values"]

SETS_KEPT = 4
LARGEST_KEPT = 100_000


class Exam:
    def __init__(self, solved: _native.Exam, rules: Rules) -> None:
        self.solved, self.rules = solved, rules

    @cached_property
    def rows(self) -> list[tuple[str, int, str]]:
        """Each position, its score and its phase."""
        return self.solved.positions()

    @cached_property
    def observed(self) -> tuple[Observations, Masks]:
        return self.solved.observe()


_kept: dict[Hashable, Exam] = {}


def exam(
    positions: int | Iterable[Position],
    rules: Rules | None,
    position_set: PositionSet,
    seed: int,
    jobs: int | None,
) -> Exam:
    rules = rules_or_standard(rules)
    check_counts(seed=seed, jobs=jobs or 0)
    asked: int | tuple[str, ...]
    if isinstance(positions, Iterable):
        asked = tuple(unfinished(positions, rules))
    else:
        check_counts(positions=positions)
        asked = positions.__index__()
    key = (asked, rules, position_set, seed)
    found = _kept.pop(key, None) or Exam(
        _native.Exam(asked, rules, position_set, seed, jobs), rules
    )
    if (asked if isinstance(asked, int) else len(asked)) <= LARGEST_KEPT:
        _kept[key] = found
        for oldest in list(_kept)[:-SETS_KEPT]:
            _kept.pop(oldest, None)
    return found


def grade_positions(
    count: int = 1000,
    rules: Rules | None = None,
    *,
    position_set: PositionSet = "default",
    seed: int = 0,
    jobs: int | None = None,
) -> list[str]:
    """The positions that `grade` asks about, as text; with "values", those of `grade_values`."""
    check_counts(count=count)
    return [text for text, _, _ in exam(count, rules, position_set, seed, jobs).rows]
