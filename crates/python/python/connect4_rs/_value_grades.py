"""How near a value head comes to the outcome of perfect play."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from connect4_rs._arguments import Position, check_counts, check_functions
from connect4_rs._batched import Masks, Network, Observations, is_pair, name_of, slices, values_of
from connect4_rs._exams import exam
from connect4_rs._native import Rules

Row = dict[str, Any]
Values = NDArray[np.float64]

OUTCOMES = {"win": 1, "draw": 0, "loss": -1}
# A network in half precision may overshoot by this much.
ROUNDING = 0.01


@dataclass(frozen=True, repr=False)
class ValueGrade:
    """Each list of dicts suits `pandas.DataFrame`. `constant` is the best guess without a look."""

    player: str
    positions: int
    mean_squared_error: float
    accuracy: float
    mean_value: float
    outcomes: list[Row]
    phases: list[Row]
    constant: Row

    def __repr__(self) -> str:
        rows = [
            ("all", vars(self)),
            *((row["outcome"], row) for row in self.outcomes),
            *((row["phase"], row) for row in self.phases),
            ("constant", self.constant),
        ]
        lines = [
            f"{name:8} {row['positions']:10} {row['mean_squared_error']:14.3f}"
            f" {row['accuracy']:9.1%} {row['mean_value']:11.2f}"
            for name, row in rows
        ]
        heading = f"{'':8}  Positions  Squared error  Accuracy  Mean value"
        return "\n".join([f"The values of {self.player}, against perfect play", heading, *lines])


def grade_values(
    function: Network,
    rules: Rules | None = None,
    *,
    positions: int | Iterable[Position] = 1000,
    seed: int = 0,
    jobs: int | None = None,
    batch_size: int = 1024,
) -> ValueGrade:
    """Marks `function(observations, masks)`, which gives values or `(priors, values)`.

    The truth is 1, 0 or -1 for the side to move, and a value is accurate if that is the nearest of
    the three. `positions` is a count of the set "values", or a list of your own.
    """
    check_functions(function=function)
    check_counts(1, batch_size=batch_size)
    asked = exam(positions, rules, "values", seed, jobs)
    observations, masks = asked.observed
    parts = slices(len(masks), batch_size)
    values = np.concatenate([_ask(function, observations[own], masks[own]) for own in parts])
    truths = np.sign([score for _, score, _ in asked.rows]).astype(np.float64)
    phases = np.array([phase for _, _, phase in asked.rows])

    def rows(heading: str, groups: dict[str, NDArray[np.bool_]]) -> list[Row]:
        found = ((name, group) for name, group in groups.items() if group.any())
        return [{heading: name} | _figures(values[group], truths[group]) for name, group in found]

    commonest = max(np.mean(truths == outcome) for outcome in OUTCOMES.values())
    constant = _figures(np.full_like(truths, truths.mean()), truths)
    return ValueGrade(
        player=name_of(function),
        **_figures(values, truths),
        outcomes=rows("outcome", {name: truths == truth for name, truth in OUTCOMES.items()}),
        phases=rows("phase", {name: phases == name for name in ("opening", "middle", "end")}),
        constant=constant | {"accuracy": float(commonest)},
    )


def _ask(function: Network, observations: Observations, masks: Masks) -> Values:
    answer, count = function(observations.copy(), masks.copy()), len(masks)
    name = f"the values of {name_of(function)}"
    values = values_of(answer[1] if is_pair(answer) else answer, name, count)
    if len(wrong := values[~(np.abs(values) <= 1 + ROUNDING)]):
        raise ValueError(f"{name} must be from -1 to 1, not {wrong[0]}")
    return values.astype(np.float64)


def _figures(values: Values, truths: Values) -> Row:
    return {
        "positions": len(truths),
        "mean_squared_error": float(np.mean((values - truths) ** 2)),
        "accuracy": float(np.mean(np.round(values) == truths)),
        "mean_value": float(values.mean()),
    }
