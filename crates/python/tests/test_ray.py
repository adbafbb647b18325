import os
import signal
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow.parquet as pq
import pytest

from connect4 import (
    BatchEnv,
    Game,
    Player,
    Rules,
    Solver,
    label,
    pettingzoo,
    sample_positions,
    solve,
    tournament,
)
from connect4.gymnasium import ConnectFourEnv
from connect4_rs import _labels, _split

SMALL = Rules(columns=5, rows=4)
pytestmark = pytest.mark.usefixtures("cluster")


def killed_once(function, marker):
    """The first worker that calls the result is killed."""

    def doomed(*arguments):
        try:
            marker.touch(exist_ok=False)
        except FileExistsError:
            return function(*arguments)
        os.kill(os.getpid(), signal.SIGKILL)

    return doomed


def untimed(result):
    return replace(result, players=[row | {"seconds_per_move": None} for row in result.players])


def test_a_tournament_equals_the_local_one_though_a_worker_is_killed(tmp_path):
    def run(mine, **options):
        players = {"mine": mine, "a": "mcts:sims=30", "b": Player("random"), "c": lambda _: 1 // 0}
        return untimed(tournament(players, games=25, openings="random", seed=2, **options))

    def leftmost(game):
        return game.legal_columns[0]

    marker, out = tmp_path / "killed", tmp_path / "games.jsonl"
    assert run(killed_once(leftmost, marker), backend="ray", out=out) == run(leftmost)
    assert marker.exists()
    assert out.read_text().count('"moves"') == 150


def test_labels_equal_the_local_ones_though_a_worker_is_killed(tmp_path, monkeypatch):
    positions, marker = sample_positions(300, SMALL), tmp_path / "killed"
    local = label(positions, tmp_path / "local", SMALL, part_size=10)
    monkeypatch.setattr(_labels, "_score", killed_once(_labels._score, marker))
    remote = label(positions, tmp_path / "ray", SMALL, part_size=10, backend="ray")
    assert marker.exists()
    assert pq.read_table(remote) == pq.read_table(local)


@pytest.mark.parametrize(
    ("position", "rules"),
    [
        ("start", Rules(columns=6, rows=6)),
        ("4453", Rules(columns=7, rows=5)),
        ("33", Rules(columns=6, rows=5, connect=5)),
    ],
)
def test_a_split_solve_equals_the_local_one_though_a_worker_is_killed(
    position, rules, tmp_path, monkeypatch
):
    marker, splits, attempt = tmp_path / "killed", tmp_path / "splits", _split._attempt

    def impatient(game, score, seconds, memory_mb):
        # The first tries in the first plies run out of time, however quick the machine is.
        if game.ply < Game(position, rules).ply + 2 and seconds == 1e-6:
            splits.touch()
            return game.legal_columns
        return attempt(game, score, seconds + 0.2, memory_mb)

    score = solve(position, rules)
    monkeypatch.setattr(_split, "FIRST_SLICE", 1e-6)
    monkeypatch.setattr(_split, "_attempt", killed_once(impatient, marker))
    assert solve(position, rules, backend="ray") == score
    assert solve(position, rules, weak=True, backend="ray") == np.sign(score)
    assert marker.exists() and splits.exists()


def test_a_question_that_is_too_hard_comes_back_as_an_order_of_moves():
    learned, other = (
        Game("55", Rules(columns=9, rows=9)),
        Game("55", Rules(columns=9, rows=9, connect=5)),
    )
    for game in learned, other:
        order = _split._attempt(game, 1, 0.05, 1)
        assert sorted(order) == game.legal_columns and order[-1] in (0, 1, 7, 8)


def test_errors_keep_their_type_and_leave_no_file(tmp_path):
    with pytest.raises(ValueError, match="mcts"):
        tournament(["mtcs", "random"], backend="ray", out=tmp_path / "games.jsonl")
    assert not any(tmp_path.iterdir())
    with pytest.raises(ValueError, match="backend='local'"):
        tournament(["greedy", "random"], sprt=(0, 10), backend="ray")


def test_arrays_that_ray_returns_are_taken_everywhere(cluster: Any) -> None:
    def shared(values: object) -> Any:
        array = cluster.get(cluster.put(np.array(values)))
        assert not array.flags.writeable
        return array

    game, solver = Game("445533"), Solver()
    assert Game(shared(game.moves)) == game
    assert np.array_equal(Game(shared(game.grid())).grid(), game.grid())
    assert np.array_equal(Game.from_grid(shared(game.grid().ravel())).grid(), game.grid())
    assert solver.score(shared(game.grid())) == 18
    for positions in [game.moves], [game.grid()], ["445533"]:
        assert solver.score_batch(shared(positions)).tolist() == [18]
    assert Player("greedy")(shared([0, 1, 0, 1, 0])) == 0
    assert sample_positions(2, plies=shared([8, 12])) == sample_positions(2, plies=(8, 12))
    standings = tournament([lambda _: shared(0), "greedy"], games=2, openings=shared([[3, 3]]))
    assert standings.first_forfeits == []

    for dtype in np.int64, np.int32, np.uint8:
        env = cluster.get(cluster.put(BatchEnv(3)))
        env.step(shared(np.array([0, 3, 6], dtype)))
        assert [own.moves for own in env.games()] == [[0], [3], [6]]

    single = cluster.get(cluster.put(ConnectFourEnv("greedy", player=1)))
    single.reset(seed=1)
    single.step(shared(3))
    turns = cluster.get(cluster.put(pettingzoo.env()))
    turns.reset()
    turns.step(shared(3))
    assert single.game.moves[0] == turns.game.moves[0] == 3
