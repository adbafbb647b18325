"""Thousands of games that are stepped in one call."""

import secrets
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from connect4_rs._arguments import Position, two_player_rules
from connect4_rs._native import Batch, Game, Rules

PICKLE_VERSION = 1


class BatchEnv:
    """`size` games of self-play, in which the caller moves for both sides.

    Each game starts after 0 to `opening_plies` random moves. Those, and `random_actions`, follow
    from the seed and the game's index.
    """

    def __init__(
        self,
        size: int,
        rules: Rules | None = None,
        *,
        seed: int | None = None,
        opening_plies: int = 0,
    ) -> None:
        if size < 1:
            raise ValueError(f"a batch has at least one game, not {size}")
        if size > sys.maxsize:
            raise MemoryError(f"{size} games do not fit in memory")
        self.size = size
        self.rules = two_player_rules(rules)
        self._opening_plies = opening_plies
        self._batch = Batch(size, self.rules, opening_plies)
        self._next_seed: int | None = secrets.randbits(64) if seed is None else seed
        self._batch.reset(self._next_seed)

    def reset(self, seed: int | None = None) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """Restarts every game, and gives the observations and masks as `step` does."""
        observed = self._batch.reset(self._next_seed if seed is None else seed)
        self._next_seed = None
        return observed

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.int8], NDArray[np.bool_], NDArray[np.float32], NDArray[np.bool_]]:
        """Plays a column in each game, and gives four new arrays.

        observations: [size, rows, columns, 2], top row first; plane 0 is the side now to move.
        masks: [size, columns], true where a column can be played.
        rewards: [size], for the side that moved: 1 for a win, -1 for a full column, else 0.
        dones: [size], true where the game ended. Its observation and mask are the next game's.
        """
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions are integers, not {actions.dtype}")
        if actions.shape != (self.size,):
            raise ValueError(f"actions have the shape ({self.size},), not {actions.shape}")
        observed, rewards, dones = self._batch.step(np.array(actions, np.int64))
        return *observed, rewards, dones

    def random_actions(self) -> NDArray[np.int64]:
        """A random legal column for each game."""
        return self._batch.random_actions()

    def games(self) -> list[Game]:
        """Copies of the games as they stand, which the solver's batches accept."""
        return self._batch.games()

    def set_games(
        self, games: Iterable[Position], indices: ArrayLike | None = None
    ) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """Puts unfinished positions into the batch, and gives its observations and masks.

        `indices` has the place of each, or is a mask such as `dones`. Without it, there is one
        position for every game.
        """
        places = np.arange(self.size) if indices is None else np.asarray(indices)
        if places.dtype == np.bool_ and places.shape == (self.size,):
            places = np.flatnonzero(places)
        if places.ndim != 1 or (places.size and places.dtype.kind not in "iu"):
            raise TypeError(f"indices is a list of integers, or a mask of all {self.size} games")
        if len(outside := places[(places < 0) | (places >= self.size)]):
            raise IndexError(f"the games count from 0 to {self.size - 1}, not {outside[0]}")
        if len(np.unique(places)) < len(places):
            raise ValueError("indices names a place twice")
        return self._batch.set_games(games, places.tolist())

    def __getstate__(self) -> dict[str, Any]:
        games = [self._batch.save(index) for index in range(self.size)]
        attributes = {name: value for name, value in vars(self).items() if name != "_batch"}
        return {"version": PICKLE_VERSION, "attributes": attributes, "games": games}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (version := state["version"]) != PICKLE_VERSION:
            raise ValueError(
                f"the pickle has format version {version}, and this package reads {PICKLE_VERSION}"
            )
        vars(self).update(state["attributes"])
        self._batch = Batch(self.size, self.rules, self._opening_plies)
        for index, (seed, moves) in enumerate(state["games"]):
            self._batch.restore(index, seed, moves)
