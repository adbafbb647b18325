"""Steps per second of our environments and of their peers, on one core, with observations.

All replay random games that were chosen beforehand, so no choice of an action is timed.
The argument is the number of rounds, of which the best counts.
"""

import sys
from typing import Any

import numpy as np
import pyspiel
from pettingzoo.classic.connect_four import connect_four
from rates import Run, compare, heading

import connect4
import connect4.pettingzoo


def random_games(count: int) -> list[list[int]]:
    player, games = connect4.Player("random", seed=1), []
    for _ in range(count):
        game = connect4.Game()
        while not game.is_over:
            game.play(player(game))
        games.append(game.moves)
    return games


def turn_by_turn(env: Any, games: list[list[int]]) -> Run:
    def run() -> int:
        for moves in games:
            env.reset()
            actions = iter(moves)
            for _ in env.agent_iter():
                _, _, terminated, truncated, _ = env.last()
                env.step(None if terminated or truncated else next(actions))
        return sum(map(len, games))

    return run


def open_spiel(games: list[list[int]]) -> Run:
    rules = pyspiel.load_game("connect_four")

    def run() -> int:
        for moves in games:
            state = rules.new_initial_state()
            for action in moves:
                state.observation_tensor()
                state.legal_actions_mask()
                state.apply_action(action)
            state.returns()
        return sum(map(len, games))

    return run


def batched(size: int, steps: int) -> Run:
    env, script = connect4.BatchEnv(size, seed=1), np.empty((steps, size), np.int64)
    for actions in script:
        actions[:] = env.random_actions()
        env.step(actions)

    def run() -> int:
        env.reset()
        for actions in script:
            env.step(actions)
        return size * steps

    return run


def main(rounds: int) -> None:
    games = random_games(5000)
    heading("Steps per second")
    compare(
        "`connect4.pettingzoo.env()` beside PettingZoo's `env()`",
        turn_by_turn(connect4.pettingzoo.env(), games),
        turn_by_turn(connect_four.env(), games[:200]),  # type: ignore[no-untyped-call]
        rounds,
    )
    for size in (256, 4096):
        title = f"`BatchEnv({size})` beside OpenSpiel from Python"
        compare(title, batched(size, 4_096_000 // size), open_spiel(games), rounds)


if __name__ == "__main__":
    main(int(sys.argv[1]))
