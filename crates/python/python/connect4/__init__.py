"""Connect Four: an exact solver, tournaments, learning environments and perfect labels.

A column that is an integer counts from 0. In text, such as "4453", columns count from 1.
The PettingZoo and Gymnasium environments are in `connect4.pettingzoo` and `connect4.gymnasium`.
"""

from connect4._arena import Standings, tournament
from connect4._batch import BatchEnv
from connect4._batched import batched
from connect4._exams import grade_positions
from connect4._grades import Grade, grade
from connect4._labels import label
from connect4._native import NO_SCORE, Game, IllegalAnswer, Player, Rules, Solver, __version__
from connect4._sampling import sample_positions
from connect4._search import Search
from connect4._self_play import SelfPlay, self_play
from connect4._split import solve
from connect4._text import TextPlayer
from connect4._value_grades import ValueGrade, grade_values

__all__ = [
    "NO_SCORE",
    "BatchEnv",
    "Game",
    "Grade",
    "IllegalAnswer",
    "Player",
    "Rules",
    "Search",
    "SelfPlay",
    "Solver",
    "Standings",
    "TextPlayer",
    "ValueGrade",
    "__version__",
    "batched",
    "grade",
    "grade_positions",
    "grade_values",
    "label",
    "sample_positions",
    "self_play",
    "solve",
    "tournament",
]
