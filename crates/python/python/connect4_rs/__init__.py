"""Connect Four: an exact solver, tournaments, learning environments and perfect labels.

A column that is an integer counts from 0. In text, such as "4453", columns count from 1.
The environments for PettingZoo and Gymnasium are in the modules `pettingzoo` and `gymnasium`.
`import connect4` gives the same objects, unless another package has that name.
"""

from connect4_rs._arena import Standings, tournament
from connect4_rs._batch import BatchEnv
from connect4_rs._batched import batched
from connect4_rs._exams import grade_positions
from connect4_rs._grades import Grade, grade
from connect4_rs._labels import label
from connect4_rs._native import NO_SCORE, Game, IllegalAnswer, Player, Rules, Solver, __version__
from connect4_rs._sampling import sample_positions
from connect4_rs._search import Search
from connect4_rs._self_play import SelfPlay, self_play
from connect4_rs._split import solve
from connect4_rs._text import TextPlayer
from connect4_rs._value_grades import ValueGrade, grade_values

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
