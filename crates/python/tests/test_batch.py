import subprocess
import sys

import numpy as np
import pyspiel
import pytest

from connect4 import BatchEnv, Rules


def planes_of(state, rows):
    cells = np.array([list(line) for line in str(state).split()[:rows]])
    return cells[..., None] == (["x", "o"] if state.current_player() == 0 else ["o", "x"])


@pytest.mark.parametrize("size", [(7, 6, 4), (4, 4, 4), (9, 5, 3)])
def test_equals_open_spiel_step_for_step(size):
    peer = pyspiel.load_game("connect_four(columns={},rows={},x_in_row={})".format(*size))
    rules = Rules(columns=size[0], rows=size[1], connect=size[2])
    env, states = BatchEnv(16, rules, seed=1), [peer.new_initial_state() for _ in range(16)]
    ended = 0
    for _ in range(120):
        actions = env.random_actions()
        observations, masks, rewards, dones = env.step(actions)
        ended += dones.sum()
        for index, state in enumerate(states):
            mover = state.current_player()
            state.apply_action(actions[index])
            assert (rewards[index], dones[index]) == (state.returns()[mover], state.is_terminal())
            if dones[index]:
                state = states[index] = peer.new_initial_state()
            assert masks[index].tolist() == state.legal_actions_mask()
            assert np.array_equal(observations[index], planes_of(state, size[1]))
    assert ended > 32


def test_seeded_openings():
    def history(size, seed):
        env = BatchEnv(size, seed=seed, opening_plies=6)
        env.reset()
        steps = [env.step(env.random_actions())[0] for _ in range(60)]
        assert np.array_equal(steps[-1], [game.observation() for game in env.games()])
        return np.array(steps)

    assert np.array_equal(history(8, 1), history(50, 1)[:, :8])
    assert not np.array_equal(history(8, 1), history(8, 2))
    assert {game.ply for game in BatchEnv(200, seed=1, opening_plies=3).games()} == {0, 1, 2, 3}


def test_a_full_column_loses():
    env = BatchEnv(2)
    for turn in range(7):
        observations, _, rewards, dones = env.step(np.array([0, 9, turn], np.uint8)[::2])
    assert (rewards.tolist(), dones.tolist()) == ([-1, 0], [True, False])
    assert observations.sum(axis=(1, 2, 3)).tolist() == [0, 7]


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0, 7], ValueError, r"actions\[1\]: there is no column 7"),
        ([0, -1], ValueError, "no column -1"),
        ([0], ValueError, "shape"),
        ([0.0, 1.5], TypeError, "integers"),
    ],
)
def test_bad_actions_step_no_game(actions, error, message):
    env = BatchEnv(2)
    with pytest.raises(error, match=message):
        env.step(actions)
    assert [game.ply for game in env.games()] == [0, 0]


@pytest.mark.parametrize("size", [10**12, 2**62, 10**30])
def test_a_batch_larger_than_any_memory_is_refused(size: int) -> None:
    with pytest.raises(MemoryError, match=f"{size} games do not fit"):
        BatchEnv(size)


LIMITED = """
import resource, connect4, pytest
env = connect4.BatchEnv(20_000, connect4.Rules(columns=26, rows=26))
actions = env.random_actions()
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + (100 << 20), resource.RLIM_INFINITY))
with pytest.raises(MemoryError):
    connect4.BatchEnv(40_000, env.rules)
with pytest.raises(MemoryError):
    connect4.sample_positions(10**7)
kept = []
with pytest.raises(MemoryError):
    while True:
        kept.append(env.step(actions))
with pytest.raises(MemoryError):
    env.games()
steps, kept = len(kept), None
assert steps > 0 and env.games()[0].ply == steps
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_running_out_of_memory_raises_and_steps_no_game() -> None:
    subprocess.run([sys.executable, "-c", LIMITED], check=True)
