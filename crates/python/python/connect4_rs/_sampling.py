"""Distinct positions, from random moves or from a player's games."""

import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from typing import SupportsIndex

import numpy as np

from connect4_rs import _native
from connect4_rs._arguments import (
    Position,
    check_counts,
    check_functions,
    check_numbers,
    rules_or_standard,
)
from connect4_rs._batched import BatchPlayer
from connect4_rs._field import Agent
from connect4_rs._native import Game, Player, Rules, Solver

# A position as text with its mirror key, or None for a try that gave no position.
Candidate = tuple[str, int] | None

# After this many tries in a row that find nothing new, the positions count as used up.
RANDOM_PATIENCE = 20_000
PLAYER_PATIENCE = 2_000
TRIES_AT_ONCE = 256


def sample_positions(
    count: int,
    rules: Rules | None = None,
    *,
    plies: tuple[int, int] | None = None,
    seed: int = 0,
    exclude: Iterable[Position] | None = None,
    player: Agent | None = None,
    randomness: float = 0.2,
    per_game: int = 1,
    quiet: bool = False,
    choice_matters: bool = False,
    where: Callable[[Game], object] | None = None,
) -> list[str]:
    """`count` unfinished positions, as text. No board comes twice, not even mirrored.

    `plies` is the least and the most discs of a position: by default (8, 36) on the standard
    board, and the same shares of another. The boards of `exclude` never come, mirrored or not.

    The moves are random, or else those of `player` against itself, but for a share `randomness`.
    Each of its games gives up to `per_game` positions. `quiet` leaves out those with a win or a
    block in one, `choice_matters` those where every move has the same outcome, and `where` those
    for which it is false.
    """
    rules = rules_or_standard(rules)
    cells = rules.columns * rules.rows
    least, most = (cells // 5, cells * 6 // 7) if plies is None else plies
    check_counts(count=count, seed=seed, plies=least)
    check_counts(plies=most)
    if not least <= most < cells:
        raise ValueError(f"plies is (least, most) within 0 to {cells - 1}, not ({least}, {most})")
    check_counts(1, per_game=per_game)
    if where is not None:
        check_functions(where=where)
    check_numbers(0, 1, randomness=randomness)
    # Beside a position's text lie its key and their places in a list and a set.
    _native.check_room(count, "positions", least + most + 192)
    seen = set(_native.mirror_keys(() if exclude is None else exclude, "exclude", rules))
    filters = [
        *([lambda game: not _native.is_urgent(game)] if quiet else []),
        *([where] if where is not None else []),
        *([_choice_matters(Solver(rules))] if choice_matters else []),
    ]
    if player is None:
        candidates, patience = _of_random_moves(rules, (least, most), seed), RANDOM_PATIENCE
    else:
        chance = np.random.default_rng(seed)
        games = _games_of(player, rules, most, randomness, chance, min(count, TRIES_AT_ONCE))
        candidates, patience = _of_games(games, least, per_game, chance), PLAYER_PATIENCE

    positions: list[str] = []
    failures = 0
    while len(positions) < count and failures < patience:
        candidate, failures = next(candidates), failures + 1
        if candidate is None or candidate[1] in seen:
            continue
        seen.add(candidate[1])
        if all(passes(Game(candidate[0], rules)) for passes in filters):
            positions.append(candidate[0])
            failures = 0
    if len(positions) < count:
        which = " that pass the filters" if filters else ""
        advice = "; more randomness varies a player's games" if player is not None else ""
        raise ValueError(
            f"found only {len(positions)} distinct positions with {least} to {most} discs{which},"
            f" not {count}{advice}"
        )
    return positions


def _choice_matters(solver: Solver) -> Callable[[Game], object]:
    return lambda game: len(set(solver.score_columns(game, weak=True)) - {None}) > 1


def _of_random_moves(rules: Rules, plies: tuple[int, int], seed: int) -> Iterator[Candidate]:
    for first in itertools.count(0, TRIES_AT_ONCE):
        yield from _native.random_walks(rules, plies, seed, (first, first + TRIES_AT_ONCE))


def _of_games(
    games: Iterator[Game], least: int, per_game: int, chance: np.random.Generator
) -> Iterator[Candidate]:
    for game in games:
        moves, plies = game.moves, np.arange(least, game.ply + 1 - game.is_over)
        picked = [Game(moves[:ply], game.rules) for ply in chance.permutation(plies)[:per_game]]
        keys = _native.mirror_keys(picked, "games", game.rules)
        yield from zip((own.position for own in picked), keys, strict=True)
        if not picked:
            yield None


def _games_of(
    player: Agent,
    rules: Rules,
    most_plies: int,
    randomness: float,
    chance: np.random.Generator,
    batch_size: int,
) -> Iterator[Game]:
    if isinstance(player, str | os.PathLike):
        player = Player(os.fspath(player), rules)
    if not callable(player):
        raise TypeError(f"a player is a spec or a callable, not {player!r}")
    while True:
        games = [
            Game(rules=rules) for _ in range(batch_size if isinstance(player, BatchPlayer) else 1)
        ]
        if hasattr(player, "new_game") and not isinstance(player, BatchPlayer):
            player.new_game(int(chance.integers(2**63)))
        while live := [game for game in games if not game.is_over and game.ply < most_plies]:
            asked = []
            for game in live:
                if chance.random() < randomness:
                    game.play(game.legal_columns[chance.integers(len(game.legal_columns))])
                else:
                    asked.append(game)
            for game, column in zip(asked, _ask(player, asked, chance), strict=True):
                game.play(column)
        yield from games


def _ask(
    player: Callable[[Game], SupportsIndex], games: list[Game], chance: np.random.Generator
) -> Iterable[SupportsIndex]:
    if isinstance(player, BatchPlayer) and games:
        return player._columns(games, chance.integers(2**63, size=len(games)).tolist())
    return [player(game.copy()) for game in games]
