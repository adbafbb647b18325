import _thread
import itertools
import signal
import threading

import pytest

from connect4 import Player, Rules, Solver, grade, sample_positions, tournament

HARD = Rules(columns=10, rows=9)


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    # A shell's background job inherits SIGINT as ignored, and then Python installs no handler.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


def endless(game):
    for _ in itertools.count():
        pass


@pytest.mark.parametrize(
    "call",
    [
        lambda: Solver(HARD, threads=2).score("start"),
        lambda: Solver(HARD).review("5,5"),
        lambda: Solver(HARD).score_columns_batch(["start"] * 3),
        lambda: Player("mcts:100m")("start"),
        lambda: sample_positions(10**6, Rules(columns=26, rows=26, connect=13), plies=(300, 300)),
        lambda: tournament(["mcts:100m", "random"]),
        lambda: tournament([endless, "random"]),
        lambda: grade(endless, Rules(columns=5, rows=4), positions=5),
    ],
)
def test_ctrl_c_ends_an_endless_call(call):
    # The timer's thread can run only if the call lets go of the GIL.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        call()
