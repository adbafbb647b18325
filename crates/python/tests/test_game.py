import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pyspiel
import pytest

from connect4 import Game, Player, Rules


@pytest.mark.parametrize(
    "position",
    [
        "4453",
        "ddec",
        "4 4 5 3",
        [3, 3, 4, 2],
        np.array([3, 3, 4, 2]),
        Game("3342", zero_based=True),
    ],
)
def test_every_kind_of_position(position):
    game = Game(position)
    assert (game.position, game.moves, game.to_move) == ("4453", [3, 3, 4, 2], 1)
    assert game.grid()[4:].tolist() == [[0, 0, 0, 2, 0, 0, 0], [0, 0, 2, 1, 1, 0, 0]]


def test_a_board_that_either_disc_may_have_begun_is_refused():
    drawing = "\n".join([*["......."] * 5, "..AB..."])
    with pytest.raises(ValueError, match="first= in Game"):
        Game(drawing)
    assert Game(drawing, first="A").position == "34"
    assert Game(drawing, first="B").position == "43"
    grid = Game("34").grid()
    assert Game.from_grid(grid, first=2).position == "43"


def test_a_field_names_the_key_of_an_object():
    assert Game('{"moves": "11", "line": "4453"}', field="line").position == "4453"


def test_marked_and_numbered_moves_are_read_to_their_end():
    assert Game("1. d1 d2? 2. e1! c1").position == "4453"


def test_grids_and_drawings_read_back():
    game = Game("44535")
    for other in Game.from_grid(game.grid()), Game.from_grid(game.grid().ravel()), Game(str(game)):
        assert np.array_equal(other.grid(), game.grid())


def test_a_grid_is_a_position_and_a_mask_is_boolean():
    game = Game("444444")
    assert Game(game.grid()) == game
    assert np.arange(7)[~game.action_mask()].tolist() == [3]


def test_a_win_and_its_undoing():
    game = Game("1212121")
    assert (game.winner, game.is_over, game.legal_columns) == (1, True, [])
    assert sorted(game.winning_cells) == [(2, 0), (3, 0), (4, 0), (5, 0)]
    assert game.undo() == 0
    assert game == Game("121212")


def test_planes_start_with_the_observer():
    game = Game("1234", Rules(columns=5, rows=4, connect=3, seats=3))
    for player, order in (None, [2, 3, 1]), (1, [1, 2, 3]), (3, [3, 1, 2]):
        assert np.array_equal(game.observation(player), game.grid()[..., None] == order)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Game("1111111"), ValueError, "move 7: column 1 is full"),
        (lambda: Game("12121212"), ValueError, "move 8: the game ended at move 7"),
        (lambda: Game("3302"), ValueError, "zero_based=True"),
        (lambda: Game([0] * 7), ValueError, r"moves\[6\]: column 0 is full"),
        (lambda: Game(4453), TypeError, "not int; .* dtype=str"),
        (lambda: Game(Game("44").grid().ravel()), ValueError, "use Game.from_grid"),
        (
            lambda: Game(Game().observation()),
            ValueError,
            r"not the shape \(6, 7, 2\); .*from_observation",
        ),
        (lambda: Rules(*(6, 7)), TypeError, "positional"),
        (lambda: Game(Game(), Rules(columns=5, rows=4)), ValueError, "is played by"),
        (lambda: Game().play(-1), ValueError, "no column -1"),
        (lambda: Game().play(7), ValueError, "no column 7"),
        (lambda: Game().play(3.0), TypeError, "float"),
        (lambda: Game().undo(), ValueError, "no move"),
        (lambda: Game().observation(0), ValueError, "from 1 to 2"),
        (lambda: Game.from_grid(np.eye(6, 7, dtype=int)), ValueError, "floats"),
        (lambda: Rules(columns=3, rows=3, connect=4), ValueError, "connect must be"),
        (lambda: Rules(columns=-1), ValueError, "columns cannot be -1"),
        (lambda: Player("mtcs"), ValueError, "mcts"),
        (lambda: Player("random")("1212121"), ValueError, "ended"),
        (lambda: Player("random", Rules(columns=5, rows=4))(Game()), ValueError, "made for"),
    ],
)
def test_errors(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("clone", [copy.copy, lambda own: pickle.loads(pickle.dumps(own))])
def test_copies(clone):
    game = Game([11, 0, 3], Rules(columns=12, rows=5, connect=4, seats=3))
    other = clone(game)
    assert other == game == eval(repr(game))
    other.play(0)
    assert other != game
    player = Player("mine=random", seed=5)
    twin = clone(player)
    assert twin.name == "mine"
    assert [player("start") for _ in range(20)] == [twin("start") for _ in range(20)]


@pytest.mark.parametrize("spec", ["minimax:4", "mcts:sims=200", "perfect", "level:2"])
def test_players_block(spec):
    assert Player(spec)("12121") == 0


def test_the_picture_has_every_disc():
    shapes = ElementTree.fromstring(Game("445")._repr_svg_())

    def cells(colour):
        discs = [shape for shape in shapes if shape.get("fill") == colour]
        return [(float(disc.get("cy")) // 100, float(disc.get("cx")) // 100) for disc in discs]

    assert (cells("#ea3634"), cells("#ffcb21")) == ([(5, 3), (5, 4)], [(4, 3)])


@pytest.mark.parametrize("size", [(7, 6, 4), (5, 4, 4), (4, 4, 3), (9, 7, 5), (12, 5, 4)])
def test_outcomes_equal_open_spiels(size):
    peer = pyspiel.load_game("connect_four(columns={},rows={},x_in_row={})".format(*size))
    rules = Rules(columns=size[0], rows=size[1], connect=size[2])
    chance = random.Random(1)
    for _ in range(300):
        game, state = Game(rules=rules), peer.new_initial_state()
        while not state.is_terminal():
            assert game.legal_columns == state.legal_actions()
            column = chance.choice(game.legal_columns)
            game.play(column)
            state.apply_action(column)
        assert game.is_over
        assert state.returns() == {1: [1, -1], 2: [-1, 1], None: [0, 0]}[game.winner]
