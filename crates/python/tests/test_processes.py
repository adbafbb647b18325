"""Objects that cross into other processes, by a fork or in a pickle."""

import multiprocessing
import pickle
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from connect4 import BatchEnv, Game, Player, Rules, Solver, tournament
from connect4_rs import _native

TESTS = Path(__file__).parent
SMALL_BOOK = TESTS.parents[1] / "engine/tests/samples/version-1.book"
SMALL_BOOK_RULES = Rules(columns=6, rows=4)
# It plays on the only disc, so each answer shows which question it belongs to.
ECHO = "def agent(obs, config):\n    return obs.board.index(1) % config.columns\n"

forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
inherited: dict[str, Any] = {}


def call_inherited(argument: object) -> Any:
    return inherited["work"](argument)


def forked_map(work: Callable[[Any], object], arguments: list[Any], processes: int) -> list[Any]:
    """The workers inherit `work`, which is never pickled."""
    inherited["work"] = work
    with multiprocessing.get_context("fork").Pool(processes) as pool:
        return pool.map(call_inherited, arguments, chunksize=1)


@pytest.fixture
def echo(tmp_path: Path) -> str:
    (tmp_path / "echo.py").write_text(ECHO)
    return f"kaggle:{tmp_path / 'echo.py'}"


@forks
def test_each_forked_caller_gets_its_own_answer_from_an_outside_bot(echo: str) -> None:
    player, columns = Player(echo), [number % 7 for number in range(400)]
    assert forked_map(player, [[column] for column in columns], 4) == columns
    assert player([5]) == 5


@forks
def test_a_fork_that_drops_a_player_leaves_the_parents_bot_running(echo: str) -> None:
    players = [Player(echo)]
    forked_map(lambda _: players.clear(), [0], 1)
    assert players[0]([2]) == 2


@forks
def test_forks_share_random_choices_only_after_a_seed() -> None:
    def two_forks(player: Player) -> list[Any]:
        return [forked_map(player, ["start"] * 40, 1) for _ in range(2)]

    first, second = two_forks(Player("random"))
    assert first != second
    first, second = two_forks(Player("random", seed=1))
    assert first == second


@forks
def test_a_player_that_was_thinking_at_the_fork_answers(tmp_path: Path) -> None:
    gate = tmp_path / "gate"
    subprocess.run(["mkfifo", gate], check=True)
    wait = f"    if obs.step == 3: open({str(gate)!r}).read()\n    return"
    (tmp_path / "slow.py").write_text(ECHO.replace("    return", wait))
    player = Player(f"kaggle:{tmp_path / 'slow.py'},overage=600")
    thinker = threading.Thread(target=player, args=([0, 1, 2],))
    thinker.start()
    with gate.open("w"):
        assert forked_map(player, [[4]], 1) == [4]
    thinker.join()


@forks
def test_a_pool_that_a_callable_forks_keeps_no_lock_on_the_results(tmp_path: Path) -> None:
    pools: list[Any] = []

    def leftmost(game: Game) -> int:
        if not pools:
            pools.append(multiprocessing.get_context("fork").Pool(1))
        return game.legal_columns[0]

    out = tmp_path / "games.jsonl"
    tournament([leftmost, "greedy"], games=2, out=out)
    with pools[0]:
        assert len(tournament([leftmost, "greedy"], games=2, out=out, resume=True).games) == 2


def test_a_solver_goes_to_a_pool_with_its_book(tmp_path: Path) -> None:
    book = shutil.copy(SMALL_BOOK, tmp_path / "small.book")
    solver = Solver(SMALL_BOOK_RULES, memory_mb=2, threads=2, book=book)
    Path(book).unlink()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(solver.score, ["start"]) == [-1]
        twin = pool.apply(pickle.loads, [pickle.dumps(solver)])
    assert twin.__reduce__()[1] == ((1, SMALL_BOOK_RULES, 2, 2, SMALL_BOOK.read_bytes()),)


def steps(env: BatchEnv, count: int) -> list[Any]:
    return [array.tolist() for _ in range(count) for array in env.step(env.random_actions())]


@pytest.mark.parametrize("played", [0, 25])
def test_a_pickled_batch_goes_on_exactly_where_it_was(played: int) -> None:
    env = BatchEnv(20, Rules(columns=5, rows=4, connect=3), opening_plies=4)
    steps(env, played)
    twin = pickle.loads(pickle.dumps(env))
    assert twin.games() == env.games()
    assert steps(twin, 30) == steps(env, 30)
    assert np.array_equal(twin.reset()[0], env.reset()[0])


def test_a_solver_and_a_batch_of_version_1_load() -> None:
    solver, env = pickle.loads((TESTS / "solver-and-batch-version-1.pickle").read_bytes())
    assert (solver.rules, solver.score("start")) == (SMALL_BOOK_RULES, -1)
    same = BatchEnv(3, seed=7, opening_plies=2)
    steps(same, 5)
    assert steps(env, 40) == steps(same, 40)


def test_a_pickle_of_a_later_version_is_refused() -> None:
    with pytest.raises(ValueError, match="format version 2"):
        _native.restore_solver((2, "something new"))
    with pytest.raises(ValueError, match="format version 2"):
        BatchEnv(1).__setstate__({"version": 2})
