import _thread
import itertools
import signal
import threading

import pytest
from networks import blank

from connect4 import (
    Player,
    Rules,
    Search,
    Solver,
    batched,
    grade,
    sample_positions,
    self_play,
    tournament,
)

HARD = Rules(columns=10, rows=9)


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    # A shell's background job inherits SIGINT as ignored, and then Python installs no handler.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


def endless(*arguments):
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
        lambda: grade("random", HARD, positions=["start"]),
        lambda: tournament([batched(endless), "random"]),
        # Every simulation ends in a known win, so the network is never called.
        lambda: Search(blank, Rules(columns=1, connect=1), simulations=10**6).search([""] * 100),
        lambda: self_play(blank, 100_000),
        lambda: sample_positions(1, player="mcts:100m", randomness=0),
    ],
)
def test_ctrl_c_ends_an_endless_call(call):
    # The timer's thread can run only if the call lets go of the GIL.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        call()
