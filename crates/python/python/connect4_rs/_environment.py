"""What the PettingZoo and Gymnasium environments share."""

import operator
import warnings
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from connect4_rs._native import Game, Rules, pixels

METADATA: dict[str, Any] = {"render_modes": ["human", "ansi", "rgb_array"], "render_fps": 2}


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f"render_mode is one of {METADATA['render_modes']}, not {mode!r}")
    return mode


def render(game: Game, mode: str | None, cell: int) -> NDArray[np.uint8] | str | None:
    if mode == "rgb_array":
        return pixels(game, cell)
    if mode == "ansi":
        return str(game)
    if mode == "human":
        print(game, end="\n\n")
    else:
        warnings.warn("render() shows nothing without a render_mode", stacklevel=3)
    return None


def planes_space(rules: Rules) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (rules.rows, rules.columns, 2), np.int8)


def play(game: Game, action: SupportsIndex) -> bool:
    """Plays a move of a game that goes on, and says whether its column had room."""
    column = operator.index(action)
    try:
        game.play(column)
    except ValueError:
        if 0 <= column < game.rules.columns:
            return False
        raise
    return True
