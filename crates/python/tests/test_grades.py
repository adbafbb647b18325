from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from networks import SMALL, Watched, blank, scrambled, truthful

from connect4 import (
    Game,
    Rules,
    Search,
    Solver,
    batched,
    grade,
    grade_positions,
    grade_values,
    sample_positions,
    tournament,
)


def singly(game):
    mask = game.action_mask()
    [priors], _ = scrambled(game.observation()[None], mask[None])
    return np.where(mask, priors, -1).argmax()


def nameless(report):
    return replace(report, player="")


@pytest.mark.parametrize(
    "function",
    [
        scrambled,
        lambda *seen: scrambled(*seen)[0] - 5,
        lambda seen, masks: np.where(masks, scrambled(seen, masks)[0], -1).argmax(axis=1).tolist(),
    ],
)
def test_a_batched_grade_equals_one_position_at_a_time(function):
    watched = Watched(function)
    report = grade(batched(watched, batch_size=64), SMALL, positions=150)
    assert nameless(report) == nameless(grade(singly, SMALL, positions=150))
    assert watched.sizes == [64, 64, 22]


def test_a_batched_player_plays_the_same_games_in_far_fewer_calls():
    def games(player):
        return tournament({"mine": player, "other": "greedy"}, games=64, openings="random").games

    watched = Watched(scrambled)
    assert games(batched(watched)) == games(singly)
    assert max(watched.sizes) > 1


def test_a_noisy_search_plays_the_same_games_whatever_the_jobs():
    def games(jobs):
        search = Search(scrambled, SMALL, simulations=10, noise=0.3, temperature=1)
        return tournament([search, "random"], SMALL, games=12, jobs=jobs).games

    assert games(None) == games(1)


def test_a_batch_that_fails_forfeits_only_the_games_at_fault():
    def picky(observations, masks):
        if observations[:, -1, 0].any():
            raise KeyError("a disc in the corner")
        return masks * np.arange(7)

    def games(player):
        result = tournament({"mine": player, "other": "random"}, games=40)
        return [(game["moves"], game["end"]) for game in result.games]

    found = games(batched(picky))
    assert found == games(lambda game: batched(picky)(game))
    assert 0 < sum(end == "crash" for _, end in found) < 40


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda _, masks: masks[:, 1:], ValueError, r"shape \(9,\) or \(9, 5\), not \(9, 4\)"),
        (lambda _, masks: masks * np.nan, ValueError, "NaN"),
        (lambda _, masks: masks.mean(axis=1), TypeError, "must be integers"),
        (lambda _, masks: None, TypeError, "must be numbers"),
    ],
)
def test_a_bad_batch_is_named(function, error, message):
    with pytest.raises(error, match=message):
        grade(batched(function), SMALL, positions=9)


# A review tells these apart, and a grade counts them together.
DEEP_KINDS = {"missed-trap", "spoiled-threat", "undercut", "odd-threat", "even-threat"}
DEEP_KINDS |= {"missed-threat", "open-line", "blocked-line"}


def test_own_positions_and_their_errors_agree_with_a_review():
    positions, solver = sample_positions(200, SMALL, plies=(2, 17), seed=1), Solver(SMALL)
    kinds, changes, matters = Counter(), Counter(), 0
    for position in positions:
        game = Game(position, SMALL)
        matters += len(set(solver.score_columns(game, weak=True)) - {None}) > 1
        game.play(singly(game))
        move = solver.review(game)[-1]
        best, played = np.sign([move["best_score"], move["score"]])
        if played < best:
            kind = move["reason"]["kind"]
            kinds["deep" if kind in DEEP_KINDS else kind] += 1
            changes[best, played] += 1
    report = grade(batched(scrambled), SMALL, positions=positions)
    assert (report.positions, report.kept_outcome) == (200, (200 - kinds.total()) / 200)
    assert report.choice_matters["positions"] == matters < 200
    assert report.choice_matters["kept_outcome"] == (matters - kinds.total()) / matters
    assert {row["kind"]: row["count"] for row in report.errors} == kinds and len(kinds) > 3
    names = {(1, 0): "win_to_draw", (1, -1): "win_to_loss", (0, -1): "draw_to_loss"}
    for change, name in names.items():
        assert sum(row[name] for row in report.errors) == changes[change]


def test_illegal_columns_are_counted_apart():
    leftmost = batched(lambda _, masks: np.zeros(len(masks), int))
    report = grade(leftmost, SMALL, positions=["1111", "12121", "21212"])
    assert [(row["kind"], row["count"]) for row in report.errors] == [
        ("missed-block", 1),
        ("illegal", 1),
    ]
    assert (report.illegal, report.forfeits) == (1, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"positions": ["4", "1212121"]}, r"positions\[1\]: the game is over"),
        ({"positions": "4453"}, "a list of positions"),
        ({"positions": []}, "1 to 1000000 positions"),
        ({"positions": ["4"], "position_set": "early"}, "not for a list"),
        ({"position_set": "late"}, "not 'late'"),
        ({"position_set": "early", "rules": Rules(columns=9)}, "too long to solve"),
    ],
)
def test_bad_positions_are_named(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        grade("random", **options)


def test_the_listed_positions_are_those_asked():
    asked = []
    grade(lambda game: asked.append(game.position) or game.legal_columns[0], SMALL, positions=150)
    assert asked == grade_positions(150, SMALL)
    early = grade_positions(100, SMALL, position_set="early")
    assert {len(position) for position in early} == set(range(8, 14))


def test_values_are_marked_by_the_outcome():
    exact = grade_values(truthful(SMALL), SMALL, positions=90, batch_size=40)
    assert (exact.mean_squared_error, exact.accuracy) == (0, 1)
    assert [row["mean_value"] for row in exact.outcomes] == [1, 0, -1]
    truths = Solver(SMALL).score_batch(grade_positions(90, SMALL, position_set="values"), weak=True)
    hopeful = grade_values(lambda _, masks: np.full((len(masks), 1), 0.6), SMALL, positions=90)
    assert hopeful.mean_squared_error == pytest.approx(np.mean((0.6 - truths) ** 2))
    assert hopeful.accuracy == np.mean(truths == 1)
    assert hopeful.constant["mean_squared_error"] == pytest.approx(truths.var())
    assert grade_values(blank, positions=["445533", "start"]).mean_squared_error == 1
    with pytest.raises(ValueError, match="from -1 to 1, not nan"):
        grade_values(lambda _, masks: masks.sum(axis=1) * np.nan, SMALL, positions=90)
