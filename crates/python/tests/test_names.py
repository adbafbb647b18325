"""The package's two names."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

TYPED = """
import {0}, {0}.gymnasium, {0}.pettingzoo
from {0} import Game
reveal_type(({0}.Solver().score(Game()), {0}.__version__))
reveal_type(({0}.gymnasium.ConnectFourEnv().game, {0}.pettingzoo.env().game))
"""


@pytest.mark.parametrize("module", ["", ".gymnasium", ".pettingzoo"])
def test_both_names_have_the_very_same_objects(module):
    short, long = import_module(f"connect4{module}"), import_module(f"connect4_rs{module}")
    assert short.__all__ == long.__all__
    assert all(getattr(short, name) is getattr(long, name) for name in long.__all__)


def test_both_names_have_types():
    code = TYPED.format("connect4") + TYPED.format("connect4_rs")
    mypy = [sys.executable, "-m", "mypy", "--strict", "-c", code]
    # At the top of the repository, mypy has its cache of NumPy's types.
    said = subprocess.run(
        mypy, cwd=Path(__file__).parents[3], capture_output=True, text=True
    ).stdout
    assert said.replace("builtins.", "").count("tuple[int, str]") == 2, said
    assert said.count("connect4_rs._native.Game") == 4 and "error" not in said, said


def test_the_long_name_is_complete_where_the_short_one_is_taken(cluster):
    script = Path(__file__).with_name("beside_a_namesake.py")
    address = cluster.get_runtime_context().gcs_address
    subprocess.run([sys.executable, script, address], check=True, timeout=240)
