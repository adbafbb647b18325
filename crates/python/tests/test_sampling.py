import numpy as np
import pytest
from networks import SMALL, blank

from connect4 import BatchEnv, Game, Rules, Search, Solver, sample_positions


def boards(positions, rules=SMALL):
    grids = [Game(position, rules).grid() for position in positions]
    return {min(grid.tobytes(), grid[:, ::-1].tobytes()) for grid in grids}


@pytest.mark.parametrize("player", [None, "mcts:sims=20", Search(blank, SMALL, simulations=8)])
def test_excluded_boards_never_come(player):
    options = {"plies": (3, 7), "player": player, "seed": 1}
    first = sample_positions(100, SMALL, **options)
    assert first == sample_positions(100, SMALL, **options)
    mirrored = [Game(position, SMALL).mirrored() for position in first]
    second = sample_positions(100, SMALL, exclude=mirrored, **options)
    assert len(boards(first + second)) == 200
    assert {len(position) for position in first + second} == set(range(3, 8))


def test_a_game_of_other_rules_cannot_be_excluded():
    with pytest.raises(ValueError, match=r"exclude\[0\] is played by 5x4"):
        sample_positions(1, exclude=[Game("1", SMALL)])


def test_positions_come_from_the_players_games():
    def leftmost(game):
        return game.legal_columns[0]

    options = {"plies": (1, 30), "player": leftmost, "randomness": 0, "per_game": 30}
    whole = "111111222222333333"
    assert sorted(sample_positions(18, **options)) == [whole[:ply] for ply in range(1, 19)]
    with pytest.raises(ValueError, match="found only 3 .* more randomness"):
        sample_positions(4, **options | {"plies": (1, 3)})


def test_filters_keep_what_they_name():
    def is_quiet(game):
        return not any(threat["playable"] for threat in game.threats())

    def matters(game):
        return len({np.sign(own) for own in solver.score_columns(game) if own is not None}) > 1

    def is_odd(game):
        return game.ply % 2

    solver, everything = Solver(SMALL), sample_positions(200, SMALL)
    for passes, options in [
        (is_quiet, {"quiet": True}),
        (matters, {"choice_matters": True}),
        (is_odd, {"where": is_odd}),
    ]:
        expected = [position for position in everything if passes(Game(position, SMALL))]
        assert 0 < len(expected) < 200
        assert sample_positions(len(expected), SMALL, **options) == expected


def test_keys_are_equal_exactly_for_equal_boards():
    sizes = [
        (3, 2, 2),
        (2, 3, 2),
        (3, 3, 2),
        (3, 3, 3),
        (1, 9, 2),
        (9, 1, 2),
        (4, 3, 9),
        (26, 26, 2),
    ]
    chance, pairs = np.random.default_rng(1), set()
    for columns, rows, seats in sizes:
        for _ in range(60):
            game = Game(rules=Rules(columns=columns, rows=rows, connect=3, seats=seats))
            while not game.is_over:
                game.play(chance.choice(game.legal_columns))
                pairs.add((game.key(), (game.rules, game.grid().tobytes())))
            assert np.array_equal(game.mirrored().grid(), game.grid()[:, ::-1])
    assert len(pairs) == len(dict(pairs)) == len({board for _, board in pairs})
    assert Game("1234").key() == Game("3412").key() < 2**63


@pytest.mark.parametrize("rules", [Rules(), Rules(columns=13, rows=12)])
def test_a_batch_goes_on_from_the_games_that_are_set(rules):
    env, games = BatchEnv(4, rules, seed=1), [Game([0, 1] * 3, rules), Game([2] * 5, rules)]
    observations, _ = env.set_games(games, [3, 1])
    assert np.array_equal(observations[[3, 1]], [game.observation() for game in games])
    observations, masks, rewards, dones = env.step([0, 2, 0, 0])
    games[1].play(2)
    assert env.games()[1] == games[1] and rewards.tolist() == [0, 0, 0, 1]
    assert np.array_equal(observations, [game.observation() for game in env.games()])
    assert np.array_equal(masks, [game.action_mask() for game in env.games()])
    env.set_games([[4]], dones)
    assert [game.ply for game in env.games()] == [1, 6, 1, 1]


@pytest.mark.parametrize(
    ("games", "indices", "message"),
    [
        (["4"], None, "1 games for 2 places"),
        (["4", "1212121"], None, r"games\[1\]: the game is over"),
        (["4", "5"], [0, 2], "from 0 to 1, not 2"),
        (["4", "5"], [1, 1], "twice"),
        (["4", Game("1", SMALL)], None, "played by 5x4"),
    ],
)
def test_a_refusal_sets_no_game(games, indices, message):
    env = BatchEnv(2)
    with pytest.raises((ValueError, IndexError), match=message):
        env.set_games(games, indices)
    assert [game.ply for game in env.games()] == [0, 0]
