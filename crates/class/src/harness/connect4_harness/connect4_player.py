"""The course whose players write their move into `move` until they are stopped."""

import copy
import ctypes
import importlib
import os
import random
import sys
import threading
import time
from types import ModuleType
from typing import Any

from .agents import arguments
from .bots import Course, NoMove
from .script import Script

# A player that needs less than this has not searched.
GLANCE = 0.005
MOST_GLANCES = 4
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Move(list[Any]):
    """One edition writes `move[:] = [column]`, and the other `move["move"] = column`."""

    is_written = False

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(0 if key == "move" else key, value)
        self.is_written = True

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(0 if key == "move" else key)


class Environment:
    """As much of the course's game as a player touches, under the course's names."""

    board: Any
    topPosition: Any
    history: list[list[int]]
    shape: tuple[int, int]

    def getBoard(self) -> Any:
        return self.board.copy()

    def getEnv(self) -> "Environment":
        return copy.deepcopy(self)

    def gameOver(self, column: int, player: int) -> bool:
        """Whether the top disc of the column has won for `player`, or has filled the board."""
        (rows, columns), top = self.shape, int(self.topPosition[column]) + 1

        def run(down: int, right: int) -> int:
            row, across, length = top, column, 0
            while 0 <= row < rows and 0 <= across < columns and self.board[row, across] == player:
                row, across, length = row + down, across + right, length + 1
            return length

        if any(run(down, right) + run(-down, -right) > 4 for down, right in DIRECTIONS):
            self.is_winner = True
            return True
        return sum(map(len, self.history)) == rows * columns


class Opponent:
    def __init__(self, position: int, opponent: Any) -> None:
        self.position, self.opponent, self.seed = position, opponent, 0


class Harness(Course):
    @staticmethod
    def _prepare() -> None:
        """Players import the course's game to name its type, and may come without it."""
        if not os.path.exists("connect4.py"):
            sys.modules["connect4"] = ModuleType("connect4")
            vars(sys.modules["connect4"])["connect4"] = Environment

    def __init__(self, script: Script) -> None:
        super().__init__(script)
        # It is loaded before the clock runs.
        importlib.import_module("numpy")
        if os.path.exists("connect4.py"):
            script.load_beside("connect4.py")
        brought = getattr(sys.modules["connect4"], "connect4", Environment)
        bases = (brought, Environment) if brought is not Environment else (Environment,)
        self._kind: Any = type("connect4", bases, {})
        self._player: Any = None
        self._has_moved = False

    def last_move_of(self, kind: Any) -> Any:
        deadline, glances = time.monotonic() + self._turn.seconds, 0
        if self._player is None:
            # The course also gives a seed, and later whether its colours are for the colour-blind.
            count = max(len(arguments(kind.__init__)) - 1, 1)
            self._player = kind(*(self._turn.player, 0, False)[:count])
            self._player.opponent = Opponent(3 - self._turn.player, self._player)
            # It has missed its first turns, and may answer those from a list.
            glances = min(len(self._turn.moves) // 2, MOST_GLANCES)
        while True:
            start = time.process_time()
            column = self._think(deadline)
            if glances == 0 or time.process_time() - start > GLANCE or time.monotonic() > deadline:
                break
            glances -= 1
        # A search that finds every move lost often gives none, and the course then plays on.
        if self._has_moved and column not in self._turn.legal:
            return random.choice(self._turn.legal)
        if column is None:
            raise NoMove("it ended its turn without writing a move")
        self._has_moved = True
        return column

    def _think(self, deadline: float) -> Any:
        move, game = Move([random.choice(self._turn.legal)]), self._game()
        errors: list[BaseException] = []

        def play() -> None:
            try:
                self._player.play(game, move)
            except BaseException as error:
                errors.append(error)

        thread = threading.Thread(target=play, daemon=True)
        thread.start()
        thread.join(max(deadline - time.monotonic(), 0))
        # Without a move it is late, and the host finds out by how much.
        while thread.is_alive() and not move.is_written:
            thread.join(0.005)
        written = list(move) if move.is_written else []
        stop(thread)
        if errors and not written:
            raise errors[0]
        return written[0] if written else None

    def _game(self) -> Any:
        turn, player = self._turn, self._player
        game = object.__new__(self._kind)
        board = turn.array(turn.board())
        first, second = (player, player.opponent)[:: 1 if turn.player == 1 else -1]
        vars(game).update(
            board=board,
            shape=board.shape,
            topPosition=(board == 0).sum(axis=0) - 1,
            history=[turn.moves[::2], turn.moves[1::2]],
            player1=first,
            player2=second,
            turnPlayer=player,
            limit=[1, 2],
            time_limits=[turn.seconds] * 2,
            game=0,
        )
        switches = ("visualize", "verbose", "save", "is_winner", "print_time_logs")
        vars(game).update(dict.fromkeys(switches, False))
        return game


def stop(thread: threading.Thread) -> None:
    """Raises `SystemExit` in it, as the course does, and again if it catches that."""
    for _ in range(10):
        if thread.is_alive() and thread.ident:
            arguments = ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(*arguments)
            thread.join(0.005)
