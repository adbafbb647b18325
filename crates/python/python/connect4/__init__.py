"""Connect Four: an exact solver, tournaments, learning environments and perfect labels.

A column that is an integer counts from 0. In text, such as "4453", columns count from 1.
The PettingZoo and Gymnasium environments are in `connect4.pettingzoo` and `connect4.gymnasium`.
"""

from connect4._arena import Grade, Standings, grade, tournament
from connect4._batch import BatchEnv
from connect4._labels import label
from connect4._native import NO_SCORE, Game, Player, Rules, Solver, __version__, sample_positions
from connect4._split import solve

__all__ = [
    "NO_SCORE",
    "BatchEnv",
    "Game",
    "Grade",
    "Player",
    "Rules",
    "Solver",
    "Standings",
    "__version__",
    "grade",
    "label",
    "sample_positions",
    "solve",
    "tournament",
]
