"""PUCT over many games at once, with the user's network."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from connect4_rs._arguments import (
    Position,
    check_counts,
    check_functions,
    check_numbers,
    listed,
    two_player_rules,
)
from connect4_rs._batched import (
    BatchPlayer,
    Masks,
    Network,
    Observations,
    name_of,
    numbers_of,
    values_of,
)
from connect4_rs._native import Forest, Game, Rules

Floats = NDArray[np.float32]
Chances = np.random.Generator | list[np.random.Generator]

PICKLE_VERSION = 1
MOST_SIMULATIONS = 10_000_000


@dataclass(frozen=True)
class Findings:
    """A row for each game, and a place for each column."""

    visits: NDArray[np.int64]
    values: Floats
    proofs: NDArray[np.int16]

    def weights(self) -> NDArray[np.int64]:
        """The visits of the moves that no proof rules out: a lost one, or a slower win."""
        proofs = np.where(self.visits > 0, self.proofs, np.iinfo(np.int16).min)
        return np.where(proofs == proofs.max(axis=1, keepdims=True), self.visits, 0)

    def best(self) -> NDArray[np.int64]:
        """The heaviest columns. The values settle a tie, and are too small to do more."""
        weights = self.weights()
        return np.asarray(np.where(weights > 0, weights + self.values / 4, 0).argmax(axis=1))

    def drawn(self, temperature: float, luck: NDArray[np.float64]) -> NDArray[np.int64]:
        """A column for each game, drawn with its number from 0 to 1 in `luck`."""
        weights = self.weights()
        totals = ((weights / weights.max(axis=1, keepdims=True)) ** (1 / temperature)).cumsum(1)
        return np.asarray((totals > luck[:, None] * totals[:, -1:]).argmax(axis=1))


class Search(BatchPlayer):
    """PUCT, as in AlphaZero, with `evaluate(observations, masks) -> (priors, values)`.

    Priors are probabilities, and values are from -1 to 1 for the side to move. Each call of
    `evaluate` has at most one position from each game. Called with one game, a search is a player.

    `noise` is the share of Dirichlet noise in the root's priors. `temperature` draws moves by
    their visits. `minimax=False` backs up means alone.

    A search remembers `cache_size` answers until it ends. `frozen` promises that the network does
    not change, so they serve later searches too, and with `reuse` so do the trees.
    """

    def __init__(
        self,
        evaluate: Network,
        rules: Rules | None = None,
        *,
        simulations: int = 200,
        seed: int | None = None,
        exploration: float = 1.5,
        noise: float = 0.0,
        noise_alpha: float = 1.0,
        temperature: float = 0.0,
        cache_size: int = 262_144,
        frozen: bool = False,
        reuse: bool = True,
        minimax: bool = True,
    ) -> None:
        check_functions(evaluate=evaluate)
        check_counts(simulations=simulations, cache_size=cache_size, seed=seed or 0)
        check_numbers(1, MOST_SIMULATIONS, simulations=simulations)
        check_numbers(0, 1000, exploration=exploration, temperature=temperature)
        check_numbers(0, 1, noise=noise)
        check_numbers(0.01, 1000, noise_alpha=noise_alpha)
        self._evaluate, self._rules = evaluate, two_player_rules(rules, "a search")
        self._simulations, self._exploration = simulations, exploration
        self._minimax, self._cache_size = bool(minimax), cache_size
        self._noise, self._noise_alpha, self._temperature = noise, noise_alpha, temperature
        self._frozen, self._reuse = bool(frozen), bool(reuse)
        self._chance = np.random.default_rng(seed)
        self._plant()

    def _plant(self) -> None:
        self._forest = Forest(
            self._rules, self._simulations, self._exploration, self._minimax, self._cache_size
        )
        self._busy = threading.Lock()

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def simulations(self) -> int:
        return self._simulations

    def search(self, games: Iterable[Position]) -> NDArray[np.int64]:
        """The visits of each column, as [games, columns]. Each row adds up to `simulations`."""
        return self._find(listed(games, "games"), self._chance, self._reuse).visits

    def choose(self, games: Iterable[Position]) -> NDArray[np.int64]:
        """Searches, and gives a column for each game."""
        return self._choose(listed(games, "games"), self._chance, self._reuse)

    def __call__(self, position: Position) -> int:
        return int(self.choose([position])[0])

    def new_game(self, seed: int) -> None:
        """Drops the trees, and has all that is random follow from `seed`."""
        self._find([], self._chance, reuse=False)
        self._chance = np.random.default_rng(seed)

    def clear(self) -> None:
        """Forgets the trees and the cache, as a frozen search must after its network changes."""
        with self._alone():
            self._forest.clear()

    def __repr__(self) -> str:
        return f"<Search: {self._simulations} simulations with {name_of(self._evaluate)}>"

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if not self._busy.acquire(blocking=False):
            raise RuntimeError("the search is busy: give each thread its own")
        try:
            yield
        finally:
            self._busy.release()

    def _columns(self, games: Sequence[Game], seeds: Sequence[int]) -> NDArray[np.int64]:
        is_random = self._noise > 0 or self._temperature > 0
        chances = [np.random.default_rng(seed) for seed in seeds] if is_random else self._chance
        return self._choose(games, chances, reuse=False)

    def _choose(
        self, games: Sequence[Position], chances: Chances, reuse: bool
    ) -> NDArray[np.int64]:
        found = self._find(games, chances, reuse)
        if self._temperature == 0:
            return found.best()
        if isinstance(chances, list):
            return found.drawn(self._temperature, np.array([own.random() for own in chances]))
        return found.drawn(self._temperature, chances.random(len(games)))

    def _find(self, games: Sequence[Position], chances: Chances, reuse: bool) -> Findings:
        with self._alone():
            # A function gives no sign that it has learned since the last search.
            if not self._frozen:
                self._forest.clear()
            self._forest.start(games, reuse, self._draw_noise(len(games), chances), self._noise)
            while batch := self._forest.gather():
                self._forest.absorb(*self._ask(*batch))
            return Findings(*self._forest.findings())

    def _draw_noise(self, games: int, chances: Chances) -> Floats:
        """Gamma variates, which are Dirichlet noise once the open columns' add up to 1."""
        alpha, columns = self._noise_alpha, self._rules.columns
        if self._noise == 0:
            return np.empty((0, columns), np.float32)
        if isinstance(chances, list):
            return np.array([own.gamma(alpha, size=columns) for own in chances], np.float32)
        return chances.gamma(alpha, size=(games, columns)).astype(np.float32)

    def _ask(self, observations: Observations, masks: Masks) -> tuple[Floats, Floats]:
        count, answer = len(masks), self._evaluate(observations, masks)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise TypeError(f"evaluate must return (priors, values), not {answer!r:.60}")
        priors = numbers_of(answer[0], "the priors of evaluate", (count, self._rules.columns))
        values = values_of(answer[1], "the values of evaluate", count)
        return np.array(priors, np.float32, order="C"), values.astype(np.float32)

    def __getstate__(self) -> dict[str, Any]:
        attributes = vars(self).copy()
        del attributes["_forest"], attributes["_busy"]
        return {"version": PICKLE_VERSION, "attributes": attributes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if (version := state["version"]) != PICKLE_VERSION:
            raise ValueError(
                f"the pickle has format version {version}, and this package reads {PICKLE_VERSION}"
            )
        vars(self).update({"_frozen": False} | state["attributes"])
        self._plant()
