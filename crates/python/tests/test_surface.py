"""What programs are written against, and what they stored. A later version may only add to it."""

import pickle
from pathlib import Path

import pytest
from surface import breaks, listing

import connect4
from connect4 import Game, Player, Rules

RELEASES = sorted((Path(__file__).parents[3] / "api").glob("*/python.txt"))
SAMPLE = "solve(position, rules=None, *, weak=False)\nGame.ply\nreview[ply, score]"


def test_all_that_was_released_is_still_offered():
    today = list(listing())
    assert RELEASES
    for release in RELEASES:
        assert list(breaks(release.read_text().splitlines(), today)) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Game.ply\n", "", "Game.ply is gone"),
        ("Game.ply", "Game.ply(self)", "Game.ply has lost a value"),
        (", score", "", "review has lost the key score"),
        ("weak", "quick", "solve has lost weak by name"),
        ("False", "True", "solve has lost weak=False"),
        ("rules=None, *", "*, rules=None", "solve has lost rules in place 2"),
        ("position, ", "position, /, ", "solve has lost position by name"),
        ("False", "False, jobs", "solve now demands jobs"),
    ],
)
def test_each_kind_of_break_is_named(old, new, message):
    assert message in breaks(SAMPLE.splitlines(), SAMPLE.replace(old, new).splitlines())


def test_additions_pass():
    today = "solve(position='', rules=None, weak=False, *, jobs=1)\nGame.ply\nGame.new()"
    assert list(breaks(SAMPLE.splitlines(), [*today.splitlines(), "review[a, score, ply]"])) == []


def test_a_seed_gives_the_same_sample_in_every_version():
    # A folder of labels resumes only with the positions that it was started with.
    assert connect4.sample_positions(2, plies=(8, 12), seed=1) == ["432465716", "7634136757"]


def test_a_grade_that_the_first_release_pickled_loads():
    grade = pickle.loads((Path(__file__).parent / "grade-version-1.pickle").read_bytes())
    assert (grade.player, grade.positions, grade.illegal, grade.errors) == ("greedy", 5, 0, [])


def test_pickles_of_version_1_load():
    game, player = pickle.loads((Path(__file__).parent / "version-1.pickle").read_bytes())
    assert game == Game("1,10,3", Rules(columns=10, rows=5, connect=3, seats=3))
    assert repr(player) == repr(Player("mine=greedy")) and player("12121") == 0
