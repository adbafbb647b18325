"""The names that a `call` may use beside the student's own."""

import math
from collections.abc import Callable
from typing import Any, TypedDict

Table = list[list[Any]]


class Request(TypedDict):
    """The part of the line protocol's request that is used here."""

    grid: list[list[int]]
    player: int
    connect: int
    moves: list[int]
    time_ms: int


class Turn:
    """Its public members are the vocabulary."""

    inf = math.inf

    def __init__(self, request: Request) -> None:
        self._grid = request["grid"]
        self.player = request["player"]
        self.rows, self.columns = len(self._grid), len(self._grid[0])
        self.connect = request["connect"]
        self.moves = [number - 1 for number in request["moves"]]
        self.legal = [column for column, cell in enumerate(self._grid[0]) if not cell]
        self.seconds = request["time_ms"] / 1000

    def board(self, empty: Any = 0, first: Any = 1, second: Any = 2) -> Table:
        return [[(empty, first, second)[cell] for cell in row] for row in self._grid]

    def own_board(self, empty: Any, own: Any, other: Any) -> Table:
        return self.board(empty, own, other) if self.player == 1 else self.board(empty, other, own)

    def replay(self, game: Any, play: Callable[[Any, int, int], Any]) -> Any:
        """Makes each move in the student's own kind of game, as `play(game, column, player)`."""
        for ply, column in enumerate(self.moves):
            play(game, column, ply % 2 + 1)
        return game

    @staticmethod
    def bottom_first(table: Table) -> Table:
        return table[::-1]

    @staticmethod
    def by_column(table: Table) -> Table:
        return [list(column) for column in zip(*table, strict=True)]

    @staticmethod
    def flat(table: Table) -> list[Any]:
        return [cell for row in table for cell in row]

    @staticmethod
    def array(table: Any, kind: Any = None) -> Any:
        import numpy

        return numpy.array(table, kind)


EMPTY: Request = {"grid": [[0]], "player": 1, "connect": 4, "moves": [], "time_ms": 0}
WORDS = [name for name in dir(Turn(EMPTY)) if not name.startswith("_")]
