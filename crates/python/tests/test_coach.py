import pytest

from connect4 import Game, Rules, Solver


def test_a_reason_names_columns_from_0_and_cells_of_the_grid():
    reason = Solver().review("4455362")[3]["reason"]
    assert (reason["kind"], reason["line"]) == ("fork", [2, 1, 5])
    assert reason["cells"] == [(5, 1), (5, 5)]
    assert Solver().analyze("445", think=600)["reasons"][4] == reason
    assert Game("445").reason(4)["cells"] == reason["cells"]
    assert Game("445").reason(2) is None


def test_threats_are_empty_cells_on_any_board():
    game = Game([8, 8, 9, 9, 7], Rules(columns=20, rows=20))
    assert game.threats() == [
        {"player": 1, "cell": (19, column), "playable": True} for column in (6, 10)
    ]


def test_a_story_leaves_out_given_moves():
    story = Solver().story("4455362")
    assert (story["winner"], story["ending"], story["key_moves"][0]) == (1, "fork", 4)
    assert Solver().story("4455362", opening=4)["key_moves"] == []


def test_a_puzzle_has_one_move_that_does_not_lose():
    solver = Solver()
    puzzles = solver.puzzles(3, theme="stack", defend=True, seed=1)
    assert len({puzzle["position"] for puzzle in puzzles}) == 3
    for puzzle in puzzles:
        scores = solver.score_columns(puzzle["position"])
        holding = [own for own, score in enumerate(scores) if score is not None and score >= 0]
        assert holding == [puzzle["column"]]
    with pytest.raises(ValueError, match="try missed-win"):
        solver.puzzles(1, theme="spoon")
