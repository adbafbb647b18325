"""How often a player finds the right move."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from connect4_rs import _field, _native
from connect4_rs._arguments import Position, check_counts
from connect4_rs._batched import Batched, BatchPlayer, slices
from connect4_rs._exams import Exam, PositionSet, exam
from connect4_rs._field import Agent, Agents, Field, Function
from connect4_rs._native import Game, Rules

Row = dict[str, Any]

SEARCHES_AT_ONCE = 1024


@dataclass(frozen=True, repr=False)
class Grade:
    """How often a player found the right move. Each list of dicts suits `pandas.DataFrame`."""

    player: str
    positions: int
    kept_outcome: float
    kept_outcome_error: float
    perfect: float
    perfect_error: float
    forfeits: int
    phases: list[Row]
    worst_misses: list[Row]
    baselines: list[Row]
    text: str = field(compare=False)
    illegal: int = 0
    errors: list[Row] = field(default_factory=list)
    choice_matters: Row = field(default_factory=dict)

    def __repr__(self) -> str:
        return self.text

    def __setstate__(self, state: Row) -> None:
        # The pickles of earlier versions lack these.
        vars(self).update({"errors": [], "choice_matters": {}} | state)


def grade(
    player: Agent,
    rules: Rules | None = None,
    *,
    positions: int | Iterable[Position] = 1000,
    position_set: PositionSet = "default",
    baselines: Agents = (),
    misses: int = 3,
    seed: int = 0,
    jobs: int | None = None,
    move_time: float = 2.0,
) -> Grade:
    """Asks `player` for its move in positions where the choice matters, and marks it by the solver.

    `positions` is a count of `position_set`, or a list of your own, of which every one counts.
    `baselines` are graded on the same positions. The `misses` worst answers are kept.
    """
    check_counts(misses=misses)
    if position_set != "default" and isinstance(positions, Iterable):
        raise ValueError("position_set is for a count of positions, not for a list")
    everyone = [_field.contender(player), *_field.contenders(baselines)]
    own, *others = [_field.field([each], rules, seed, jobs, move_time) for each in everyone]
    asked = exam(positions, rules, position_set, seed, jobs)
    report, text = _marks(own, asked, misses).report([_marks(each, asked, 0) for each in others])
    data = json.loads(report) | {"text": text}
    for miss in data["worst_misses"]:
        miss["column"] = miss["column"] and miss["column"] - 1
        miss["best_columns"] = [number - 1 for number in miss["best_columns"]]
    for baseline in data["baselines"]:
        del baseline["worst_misses"], baseline["baselines"]
    cause = next((miss["cause"] for miss in data["worst_misses"]), None)
    _field.warn_of_forfeits(data["player"], data["forfeits"], cause)
    return Grade(**{own.name: data[own.name] for own in fields(Grade)})


def _marks(entered: Field, asked: Exam, misses: int) -> _native.Marks:
    match entered.contenders[0]:
        case Function(name, Batched() as player):
            return asked.solved.mark(name, player._answer(*asked.observed), misses)
        case Function(name, BatchPlayer() as search):
            seeds = np.random.default_rng(entered.seed).integers(2**63, size=len(asked.rows))
            columns = [
                search._columns(
                    [Game(row[0], asked.rules) for row in asked.rows[part]], seeds[part].tolist()
                )
                for part in slices(len(seeds), SEARCHES_AT_ONCE)
            ]
            return asked.solved.mark(name, np.concatenate(columns), misses)
    return asked.solved.ask(entered, misses)
