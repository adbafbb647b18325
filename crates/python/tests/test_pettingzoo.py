import pickle
import random

import numpy as np
import pytest
from gymnasium.spaces import flatten
from pettingzoo.classic.connect_four import connect_four
from pettingzoo.test import api_test, render_test, seed_test

from connect4 import Rules
from connect4.pettingzoo import env

# A game that fills the board without a line.
DRAW = [int(digit) - 1 for digit in "121212212121343434434343565656656565777777"]


def snapshot(own):
    dicts = own.rewards, own.terminations, own.truncations, own.infos
    views = [own.observe(agent) for agent in own.agents]
    arrays = [(name, cells.dtype, cells.tolist()) for view in views for name, cells in view.items()]
    arrays.append(flatten(own.observation_space("player_0"), own.observe("player_0")).tolist())
    return own.agents, own.agent_selection, own.last()[1:], dicts, arrays, own.unwrapped.board


def play_both(ours, theirs, choose):
    ours.reset()
    theirs.reset()
    for _ in zip(ours.agent_iter(), theirs.agent_iter(), strict=True):
        assert snapshot(ours) == snapshot(theirs)
        observation, _, terminated, truncated, _ = theirs.last()
        action = None if terminated else choose(observation["action_mask"])
        ours.step(action)
        theirs.step(action)
    return "illegal" if truncated else ours.game.winner


def test_equals_pettingzoo_step_for_step():
    ours, theirs, chance = env(), connect_four.env(), random.Random(1)
    assert ours.observation_spaces == theirs.observation_spaces
    assert ours.num_agents == theirs.unwrapped.num_agents
    assert ours.action_spaces == theirs.action_spaces
    endings = set()
    for choose in lambda mask: chance.choice(np.flatnonzero(mask)), lambda _: chance.randrange(7):
        endings |= {play_both(ours, theirs, choose) for _ in range(150)}
    moves = iter(DRAW)
    assert play_both(ours, theirs, lambda _: next(moves)) is None
    assert endings >= {1, 2, "illegal"}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "rules", [None, Rules(columns=5, rows=4), Rules(columns=12, rows=9, connect=5)]
)
def test_passes_pettingzoos_own_tests(rules):
    api_test(env(rules=rules), num_cycles=200)
    seed_test(lambda: env(rules=rules))
    render_test(lambda render_mode: env(render_mode, rules=rules))


def test_pickles_in_mid_game():
    own = env()
    own.reset()
    own.step(3)
    assert snapshot(pickle.loads(pickle.dumps(own))) == snapshot(own)


def test_misuse_is_refused():
    own = env()
    with pytest.raises(AssertionError, match="reset"):
        own.step(0)
    own.reset()
    with pytest.raises(ValueError, match="no column 7"):
        own.step(7)
    with pytest.raises(AssertionError, match="step"):
        list(own.agent_iter())
    with pytest.raises(ValueError, match="two players"):
        env(rules=Rules(seats=3))


def test_a_frame_shows_the_grid():
    game = env("rgb_array", 5, rules=Rules(columns=5, rows=4))
    game.reset()
    for column in (0, 4, 0):
        game.step(column)
    frame = game.render()
    assert (frame.shape, frame.dtype) == ((4 * 70, 5 * 70, 3), np.uint8)
    # Between each disc's emblem and its rim.
    colours = frame[56::70, 35::70]
    assert np.argwhere((colours == [0xEA, 0x36, 0x34]).all(axis=2)).tolist() == [[2, 0], [3, 0]]
    assert np.argwhere((colours == [0xFF, 0xCB, 0x21]).all(axis=2)).tolist() == [[3, 4]]


@pytest.mark.parametrize("scaling", [0, -1, 10**6])
def test_a_frame_of_an_impossible_size_is_refused(scaling):
    game = env("rgb_array", scaling)
    game.reset()
    with pytest.raises(ValueError, match="a cell cannot be"):
        game.render()
