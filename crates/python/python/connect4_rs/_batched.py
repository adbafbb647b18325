"""Players that answer many positions at once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from connect4_rs import _native
from connect4_rs._arguments import Position, check_counts, check_functions, two_player_rules
from connect4_rs._native import Game

Observations = NDArray[np.int8]
Masks = NDArray[np.bool_]
Network = Callable[[Observations, Masks], Any]


class BatchPlayer(ABC):
    @abstractmethod
    def _columns(self, games: Sequence[Game], seeds: Sequence[int]) -> NDArray[np.int64]:
        """A column for each game, which depends on nothing but that game and its seed."""


class Batched(BatchPlayer):
    """What `batched` gives. Called with one game, it is a player like any other."""

    def __init__(self, function: Network, batch_size: int) -> None:
        self.function = function
        self.batch_size = batch_size
        self.__name__ = name_of(function)

    def __call__(self, position: Position) -> int:
        game = Game(position)
        if game.is_over:
            raise ValueError("the game is over")
        return int(self._columns([game], [0])[0])

    def _columns(self, games: Sequence[Game], seeds: Sequence[int]) -> NDArray[np.int64]:
        rules = two_player_rules(games[0].rules, "a batched player")
        return self._answer(*_native.observe_games(games, rules))

    def _answer(self, observations: Observations, masks: Masks) -> NDArray[np.int64]:
        columns = []
        for rows in slices(len(masks), self.batch_size):
            # The function may change what it is given.
            answer = self.function(observations[rows].copy(), masks[rows].copy())
            columns.append(_columns_of(answer, masks[rows], self.__name__))
        return np.concatenate(columns)


def batched(function: Network, *, batch_size: int = 1024) -> Batched:
    """A player for which `function(observations, masks)` answers up to `batch_size` positions.

    It returns a column for each, or a row of scores, of which the highest open column is played.
    Of a pair `(priors, values)`, as `Search` takes, the priors are the scores.
    """
    check_functions(function=function)
    check_counts(1, batch_size=batch_size)
    return Batched(function, batch_size)


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def slices(count: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]


def is_pair(answer: object) -> bool:
    """Whether a network's answer is priors and values, and not two columns or two rows."""
    return isinstance(answer, tuple | list) and len(answer) == 2 and _numbers(answer[0]).ndim == 2


def numbers_of(answer: object, name: str, *shapes: tuple[int, ...]) -> NDArray[Any]:
    """An array, a tensor or a list from a network, if it has one of `shapes`."""
    array = _numbers(answer)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be numbers, not {answer!r:.60}")
    if array.shape not in shapes:
        expected = " or ".join(map(str, shapes))
        raise ValueError(f"{name} must have the shape {expected}, not {array.shape}")
    return array


def values_of(answer: object, name: str, count: int) -> NDArray[Any]:
    """A value for each of `count` positions. `squeeze()` leaves a bare number of a batch of one."""
    shapes = [(count,), (count, 1), *([()] if count == 1 else [])]
    return numbers_of(answer, name, *shapes).reshape(count)


def _numbers(answer: Any) -> NDArray[Any]:
    # PyTorch converts no tensor that has a gradient, lies on a GPU or holds bfloat16.
    if hasattr(answer, "detach"):
        answer = answer.detach().cpu()
        answer = answer.float() if answer.is_floating_point() else answer
    return np.asarray(answer)


def _columns_of(answer: Any, masks: Masks, player: str) -> NDArray[np.int64]:
    answer = answer[0] if is_pair(answer) else answer
    array = numbers_of(answer, f"the answer of {player}", (len(masks),), masks.shape)
    if array.ndim == 1:
        if array.dtype.kind not in "iu":
            raise TypeError(f"the columns of {player} must be integers, not {array.dtype}")
        return array.astype(np.int64)
    # An open column that scores minus infinity must still lead the full ones.
    scores = np.where(masks, np.maximum(array, np.finfo(np.float64).min, dtype=np.float64), -np.inf)
    if np.isnan(scores).any():
        row, column = np.argwhere(np.isnan(scores))[0]
        raise ValueError(f"the scores of {player} have NaN at [{row}, {column}]")
    return np.asarray(scores.argmax(axis=1), np.int64)
