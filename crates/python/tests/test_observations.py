"""From an observation back to a game."""

import random

import numpy as np
import pytest
from networks import scrambled
from pettingzoo.classic import connect_four_v3

from connect4_rs import BatchEnv, Game, Rules, Search, pettingzoo, self_play
from connect4_rs.gymnasium import ConnectFourEnv

SMALL = Rules(columns=4, rows=4)
SEEN = Game("44535").observation()
DRAW = Game([0, 1, 2, 3], Rules(columns=4, rows=1))


def random_games(rules, count):
    """Every position of `count` games, from the empty board to the last."""
    chance = random.Random(1)
    for _ in range(count):
        game = Game(rules=rules)
        yield game
        while not game.is_over:
            game.play(chance.choice(game.legal_columns))
            yield game


def state(game):
    return game.rules, game.grid().tolist(), game.to_move, game.is_over, game.winner


def is_drawn(game):
    return game.is_over and game.winner is None


def planes(*rows):
    """The lowest rows of a standard board, with x in plane 0."""
    cells = np.array([list(row.ljust(7, ".")) for row in ("",) * (6 - len(rows)) + rows])
    return cells[..., None] == ["x", "o"]


@pytest.mark.parametrize(
    ("rules", "games"),
    [
        (Rules(), 30),
        (SMALL, 60),
        (Rules(columns=6, rows=7, connect=5), 10),
        (Rules(columns=1, rows=1, connect=1), 1),
        (Rules(columns=1, rows=5, connect=2), 1),
        (Rules(columns=6, rows=1, connect=3), 20),
        (Rules(columns=2, rows=2, connect=2), 10),
        (Rules(columns=3, rows=3, connect=3, seats=3), 40),
        (Rules(columns=10, rows=7, connect=4, seats=4), 3),
        (Rules(columns=5, rows=4, connect=3, seats=9), 5),
        (Rules(columns=26, rows=26, connect=5), 1),
    ],
    ids=str,
)
def test_every_view_of_every_position_reads_back(rules, games):
    for game in random_games(rules, games):
        for player in range(1, rules.seats + 1):
            seen = game.observation(player)
            assert state(Game.from_observation(seen, rules, player=player)) == state(game)
            if game.winner or (player == game.to_move and not game.is_over):
                assert state(Game.from_observation(seen, rules)) == state(game)
        turned = np.moveaxis(game.observation(1), 2, 0)
        found = Game.from_observation(turned, rules, player=1, channels_first=True)
        assert state(found) == state(game)


def test_a_draw_is_never_given_the_wrong_colours():
    draws = [game.copy() for game in random_games(SMALL, 60) if is_drawn(game)]
    refused = 0
    for game in draws:
        for player in 1, 2:
            try:
                assert state(Game.from_observation(game.observation(player), SMALL)) == state(game)
            except ValueError as error:
                assert str(error).endswith("pass player=1 or player=2")
                refused += 1
    assert refused > 0
    # Only one player can have begun this one.
    tower = Game([0, 0], Rules(columns=1, rows=2, connect=2))
    assert Game.from_observation(tower.observation(2), tower.rules) == tower


class Tensor:
    """Like one of PyTorch's on a GPU, with a gradient and in bfloat16."""

    def __init__(self, lacks=frozenset({"detach", "cpu", "float"})):
        self.lacks = lacks

    def __getattr__(self, step):
        if step not in ("detach", "cpu", "float"):
            raise AttributeError(step)
        return lambda: Tensor(self.lacks - {step})

    def __array__(self, dtype=None, copy=None):
        assert not self.lacks
        return SEEN.astype(np.float32)


@pytest.mark.parametrize(
    "seen",
    [
        *(SEEN.astype(kind) for kind in (bool, np.uint8, ">i4", np.float16, np.float64)),
        SEEN.tolist(),
        np.asfortranarray(SEEN),
        np.broadcast_to(SEEN, SEEN.shape),
        {"observation": SEEN},
        Tensor(),
    ],
)
def test_any_kind_of_array(seen):
    assert state(Game.from_observation(seen)) == state(Game("44535"))


@pytest.mark.parametrize("make", [pettingzoo.env, connect_four_v3.env])
def test_what_either_agent_of_pettingzoo_sees(make):
    env = make()
    for game in random_games(Rules(), 10):
        if game.ply == 0:
            env.reset()
        else:
            env.step(game.moves[-1])
        for agent in env.possible_agents:
            assert state(Game.from_observation(env.observe(agent))) == state(game)


def test_what_gymnasium_shows():
    env = ConnectFourEnv("random", SMALL)
    for seed in range(40):
        (seen, info), is_over = env.reset(seed=seed), False
        while not is_over:
            assert state(Game.from_observation(seen, SMALL)) == state(env.game)
            seen, _, is_over, _, info = env.step(env.game.legal_columns[0])
        assert state(Game.from_observation(seen, SMALL, player=info["player"])) == state(env.game)


def test_the_rows_of_a_batch():
    env = BatchEnv(50, seed=1, opening_plies=20)
    observations, *_ = env.step(env.random_actions())
    assert [state(Game.from_observation(seen)) for seen in observations] == [
        state(game) for game in env.games()
    ]


def test_the_inputs_of_a_search_and_the_rows_of_self_play():
    inputs = []

    def network(observations, masks):
        inputs.extend(zip(observations, masks, strict=True))
        return scrambled(observations, masks)

    Search(network, simulations=30).search(["4453", "445"])
    play = self_play(network, 2, simulations=5, seed=1)
    assert len(inputs) > 60
    for seen, mask in [*inputs, *zip(play.observations, play.masks, strict=True)]:
        game = Game.from_observation(seen)
        assert np.array_equal(game.observation(), seen)
        assert np.array_equal(game.action_mask(), mask)


@pytest.mark.parametrize(
    ("seen", "options", "message"),
    [
        (SEEN[None], {}, r"not \(1, 6, 7, 2\): of a batch, pass one at a time"),
        (SEEN.transpose(2, 0, 1), {}, "pass channels_first=True"),
        (SEEN, {"channels_first": True}, "leave out channels_first"),
        (SEEN.ravel(), {}, "reshape it"),
        (Game().grid(), {}, "use Game.from_grid"),
        (Game().grid().ravel(), {}, "use Game.from_grid"),
        (Game(rules=SMALL).observation(), {}, r"not \(4, 4, 2\): pass its game's rules="),
        (SEEN * 255.0, {}, "only 0 and 1, not 255"),
        (SEEN * np.nan, {}, "only 0 and 1, not NaN"),
        (SEEN | SEEN[..., ::-1], {}, r"two planes have a disc at \(4, 3\)"),
        ({"board": SEEN}, {}, 'no key "observation"'),
        (SEEN[::-1], {}, "floats above an empty cell"),
        (planes("xx"), {}, "have 2 and 0 discs"),
        (planes("oo", "xx")[..., ::-1], {"player": 1}, "no order of moves"),
        (planes("o", "x", "x", "o", "o", "x"), {}, "no order of moves"),
        (planes("xo", "xo", "xo", "xo"), {}, "play went on after a win"),
        (planes("x"), {}, "side to move: pass player=1$"),
        (planes("x", "o"), {}, "side to move: pass player=2$"),
        (SEEN, {"player": 1}, "plane 0 is player 2's, not player 1's"),
        (SEEN, {"player": 0}, "from 1 to 2, not 0"),
        (DRAW.observation(), {"rules": DRAW.rules}, "drawn, .* player=1 or player=2"),
    ],
)
def test_what_is_no_position_is_refused(seen, options, message):
    with pytest.raises(ValueError, match=message):
        Game.from_observation(seen, **options)


@pytest.mark.parametrize("seen", ["4453", None, Game(), [[1], [1, 0]], SEEN.astype(str)])
def test_what_is_no_array_is_refused(seen):
    with pytest.raises(TypeError, match="an array of numbers$"):
        Game.from_observation(seen)


def test_the_pair_that_reset_returns_is_refused():
    with pytest.raises(TypeError, match="only the first item"):
        Game.from_observation(ConnectFourEnv().reset(seed=1))
