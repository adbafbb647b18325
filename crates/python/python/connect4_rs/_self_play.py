"""Games of a search against itself, as arrays to train on."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from connect4_rs import _cluster, _native
from connect4_rs._arguments import Position, check_counts, unfinished
from connect4_rs._batched import Masks, Network, Observations
from connect4_rs._native import Game, Rules
from connect4_rs._search import Floats, Search


@dataclass(frozen=True, eq=False, repr=False)
class SelfPlay:
    """A row for each position, game by game. All is from the view of the side to move."""

    observations: Observations
    masks: Masks
    policies: Floats
    outcomes: Floats
    values: Floats
    game_indices: NDArray[np.int64]
    games: list[str]

    def __len__(self) -> int:
        return len(self.masks)

    def __repr__(self) -> str:
        return f"<SelfPlay: {len(self)} positions of {len(self.games)} games>"


@dataclass(frozen=True)
class Job:
    search: Search
    seed: int
    temperature_plies: int
    openings: list[str]
    excluded: NDArray[np.uint64]


def self_play(
    evaluate: Network,
    games: int,
    rules: Rules | None = None,
    *,
    simulations: int = 200,
    seed: int | None = None,
    noise: float = 0.25,
    temperature: float = 1.0,
    temperature_plies: int = 12,
    openings: Iterable[Position] | None = None,
    exclude: Iterable[Position] | None = None,
    batch_size: int = 512,
    backend: _cluster.Backend = "local",
    **search_options: Any,
) -> SelfPlay:
    """Plays `games` games with a `Search`, `batch_size` at a time.

    The temperature holds for the first `temperature_plies` moves after the opening. The games take
    the `openings` in turn. The boards of `exclude` and their mirror images get no row.
    """
    check_counts(1, games=games, batch_size=batch_size)
    check_counts(temperature_plies=temperature_plies)
    search_options |= {"simulations": simulations, "noise": noise, "temperature": temperature}
    search = Search(evaluate, rules, seed=seed, **search_options)
    starts = ["start"] if openings is None else unfinished(openings, search.rules, "openings")
    if not starts:
        raise ValueError("openings has no position")
    # A game fills about half the board, and its rows are held twice while they are joined.
    cells = search.rules.columns * search.rules.rows
    _native.check_room(games, "games", cells * (2 * cells + 5 * search.rules.columns + 16))
    keys = _native.mirror_keys(() if exclude is None else exclude, "exclude", search.rules)
    excluded = np.array(keys, np.uint64)
    job = Job(search, int(search._chance.integers(2**63)), temperature_plies, starts, excluded)
    batches = (range(at, min(at + batch_size, games)) for at in range(0, games, batch_size))
    if _cluster.uses_ray(backend):
        with closing(_cluster.each(_play, job, batches)) as results:
            parts = [part for _, part in sorted(results, key=lambda result: result[0].start)]
    else:
        parts = [_play(job, batch) for batch in batches]
    names = [own.name for own in fields(SelfPlay) if own.name != "games"]
    arrays = {name: np.concatenate([getattr(part, name) for part in parts]) for name in names}
    return SelfPlay(**arrays, games=[game for part in parts for game in part.games])


def _play(job: Job, indices: range) -> SelfPlay:
    search, rules = job.search, job.search.rules
    chance = np.random.default_rng([job.seed, indices.start])
    games = [Game(job.openings[index % len(job.openings)], rules) for index in indices]
    live = np.arange(len(games))
    turns: list[tuple[NDArray[Any], ...]] = []
    while len(live):
        playing = [games[index] for index in live]
        found = search._find(playing, chance, reuse=search._reuse and len(turns) > 0)
        weights, columns = found.weights(), found.best()
        policies = weights / weights.sum(axis=1, keepdims=True)
        values = found.values[np.arange(len(live)), columns]
        if search._temperature > 0 and len(turns) < job.temperature_plies:
            columns = found.drawn(search._temperature, chance.random(len(live)))
        keys = np.array(_native.mirror_keys(playing, "games", rules), np.uint64)
        movers = np.array([game.to_move for game in playing])
        turns.append((*_native.observe_games(playing, rules), policies, values, live, movers, keys))
        for game, column in zip(playing, columns.tolist(), strict=True):
            game.play(column)
        live = live[[not game.is_over for game in playing]]

    observations, masks, policies, values, owners, movers, keys = map(
        np.concatenate, zip(*turns, strict=True)
    )
    winners = np.array([game.winner or 0 for game in games])[owners]
    outcomes = np.select([winners == movers, winners > 0], [1, -1])
    rows = np.argsort(owners, kind="stable")
    rows = rows[~np.isin(keys[rows], job.excluded)]
    return SelfPlay(
        observations[rows],
        masks[rows],
        policies[rows].astype(np.float32),
        outcomes[rows].astype(np.float32),
        values[rows],
        owners[rows] + indices.start,
        [game.position for game in games],
    )
