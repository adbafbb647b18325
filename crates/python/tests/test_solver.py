from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from connect4 import NO_SCORE, Game, Rules, Solver, sample_positions

SMALL = Rules(columns=4, rows=4, connect=3)


def plain_score(game, column):
    game.play(column)
    if game.is_over:
        score = (18 - game.ply) // 2 if game.winner else 0
    else:
        score = -max(plain_score(game, reply) for reply in game.legal_columns)
    game.undo()
    return score


def test_known_scores():
    solver = Solver()
    assert solver.score_columns("start") == [-2, -1, 0, 1, 0, -1, -2]
    assert solver.score_columns("55466554422442623") == [-4, 0, -4, -4, 0, -7, -12]
    assert (solver.score("445533"), solver.score("445533", weak=True)) == (18, 1)
    assert solver.best_columns("445533") == [1, 5]
    assert solver.best_line("445533") in ([1], [5])


def test_batches_equal_a_plain_search():
    positions, solver = sample_positions(60, SMALL, plies=(8, 13)), Solver(SMALL)
    expected = [
        [plain_score(game, own) if own in game.legal_columns else NO_SCORE for own in range(4)]
        for game in (Game(position, SMALL) for position in positions)
    ]
    counts = []
    scores = solver.score_columns_batch(positions, jobs=3, progress=counts.append)
    assert scores.tolist() == expected
    assert NO_SCORE in scores
    assert counts[-1] == 60
    assert solver.score_batch(positions).tolist() == [max(row) for row in expected]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.score, positions)) == [max(row) for row in expected]
    assert solver.score_columns_batch([]).shape == (0, 4)


def test_review():
    rows = Solver().review("4455")
    assert [row["player"] for row in rows] == [1, 2, 1, 2]
    assert (rows[0]["verdict"], rows[0]["column"], rows[0]["best_columns"]) == ("best", 3, [3])
    assert rows[3]["score"] == -18


def test_review_marks_the_turning_move_unless_it_was_given() -> None:
    def marked(key: str, opening: int) -> list[int]:
        return [row["ply"] for row in Solver().review("4455362", opening=opening) if row[key]]

    assert (marked("turning_point", 0), marked("given", 0)) == ([4], [])
    assert (marked("turning_point", 4), marked("given", 4)) == ([], [1, 2, 3, 4])
    for opening in (-1, 8):
        with pytest.raises(ValueError, match="from 0 to 7"):
            marked("given", opening)


def test_analyze_proves_what_it_can_and_estimates_the_rest() -> None:
    late = Solver().analyze("55466554422442623", think=600)
    assert (late["proved"], late["estimate"]) == (True, 0)
    assert late["columns"] == [-4, 0, -4, -4, 0, -7, -12]
    early = Solver(Rules(columns=9, rows=9)).analyze("55", think=0.05)
    assert (early["proved"], early["score"]) == (False, None)
    assert all(-1 < estimate < 1 for estimate in early["estimates"])
    assert early["estimate"] == early["estimates"][early["line"][0]] == max(early["estimates"])
    with pytest.raises(ValueError, match="lines of four"):
        Solver(Rules(connect=5)).analyze("start")


def test_review_with_think_judges_every_move_of_a_large_board() -> None:
    rows = Solver(Rules(columns=9, rows=9)).review("5566473", think=0.2)
    assert all(row["verdict"] for row in rows)
    assert (rows[0]["proved"], rows[0]["score"]) == (False, None)
    assert rows[3]["estimate"] == -1 < rows[3]["best_estimate"]


def test_review_refuses_a_board() -> None:
    game = Game("4455")
    for board in (".......\n" * 5 + "..oxx..", game.grid()):
        with pytest.raises(ValueError, match="order of its moves"):
            Solver().review(board)
    assert Solver().review(iter(game.moves)) == Solver().review(game)


def test_errors():
    with pytest.raises(TimeoutError, match="score between"):
        Solver(Rules(columns=10, rows=9)).score("start", timeout=0.05)
    with pytest.raises(ValueError, match="positive number"):
        Solver().score("4", timeout=-1)
    with pytest.raises(ValueError, match="two players"):
        Solver(Rules(seats=3))
    with pytest.raises(ValueError, match=r"positions\[1\]: move 7"):
        Solver().score_batch(["4", "1111111"])
    with pytest.raises(TypeError, match="not one str"):
        Solver().score_batch("4453")
    with pytest.raises(ValueError, match="no-such.book"):
        Solver(book="no-such.book")


def test_a_batch_takes_a_stack_of_grids_but_no_whole_table():
    grids = np.stack([Game(position).grid() for position in ("4453", "445533")])
    assert (Solver().score_batch(grids) * 10).tolist() == [-20, 180]
    with pytest.raises(TypeError, match="one column of a table"):
        Solver().score_batch(pd.DataFrame({"a": ["4453"], "b": ["44"]}))
