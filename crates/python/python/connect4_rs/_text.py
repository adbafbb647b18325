"""Players that are asked in text, and answer in text."""

import re
from collections.abc import Callable
from typing import Literal, SupportsIndex

from connect4_rs import _native
from connect4_rs._arguments import Position, check_counts, check_functions
from connect4_rs._batched import name_of
from connect4_rs._native import Game, IllegalAnswer

DISCS = ".XOABCDEFG"


class TextPlayer:
    """A player for which `ask(prompt)` gives a reply in text, as a language model does.

    A reply that names no open column is sent back with the reason, up to `retries` times. After
    that `fallback` moves, or else the player forfeits as illegal. `prompt` makes a prompt of your
    own from a game, and `read` finds the number in a reply.

    Columns count from `first_column` in both. Without it they count from 1, and a prompt of your
    own that seems to count from 0 is refused.

    `replies` counts all replies, `illegal` those without an open column, and `unreadable` those
    of the illegal ones that gave no column at all.
    """

    def __init__(
        self,
        ask: Callable[[str], str],
        *,
        prompt: Callable[[Game], str] | None = None,
        read: Callable[[str], int | None] | None = None,
        first_column: Literal[0, 1] | None = None,
        retries: int = 0,
        fallback: Callable[[Game], SupportsIndex] | None = None,
    ) -> None:
        given = {"prompt": prompt, "read": read, "fallback": fallback}
        check_functions(ask=ask, **{name: own for name, own in given.items() if own is not None})
        check_counts(retries=retries)
        if first_column not in (0, 1, None):
            raise ValueError(f"first_column is 0 or 1, not {first_column!r}")
        self._first_column = 0 if first_column == 0 else 1
        self._may_count_from_0 = first_column is None and prompt is not None and read is None
        self._ask, self._retries, self._fallback = ask, retries, fallback
        self._prompt, self._read = prompt, read or self.read_column
        self.__name__ = name_of(ask)
        self.replies = self.illegal = self.unreadable = 0

    @staticmethod
    def default_prompt(game: Game, first_column: int = 1) -> str:
        """The rules, the board, the open columns and the form of the answer."""
        rules, width = game.rules, len(str(game.rules.columns))
        rows = [[DISCS[cell] for cell in row] for row in game.grid().tolist()]
        rows.append([str(column + first_column) for column in range(rules.columns)])
        board = "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)
        return (
            f"You are playing Connect Four on a board of {rules.columns} columns and"
            f" {rules.rows} rows. {' and '.join(DISCS[1 : rules.seats + 1])} take turns to drop a"
            " disc into a column, where it falls to the lowest empty cell. The first to have"
            f" {rules.connect} discs in a line, across, down or diagonally, wins.\n\n"
            f"This is the board, with a dot for each empty cell:\n\n{board}\n\n"
            f"You are {DISCS[game.to_move]}, and it is your turn."
            f" The open columns are {_open_columns(game, first_column)}.\n"
            'End your reply with "Answer: " and the number of your column.'
        )

    @staticmethod
    def read_column(reply: str) -> int | None:
        """The number of the column that a reply plays, as written; None if that is in doubt."""
        return _native.read_reply(reply.encode(errors="replace").decode())

    def __call__(self, position: Position) -> int:
        game = Game(position)
        if game.is_over:
            raise ValueError("the game is over")
        first = self._first_column
        question = self._prompt(game.copy()) if self._prompt else self.default_prompt(game, first)
        prompt = question
        for _ in range(self._retries + 1):
            reply = self._ask(prompt)
            if not isinstance(reply, str):
                raise TypeError(f"{self.__name__} must return a str, not {reply!r:.60}")
            if self._may_count_from_0:
                _refuse_counting_from_0(game, str(question), reply)
            number = self._read(reply)
            if not isinstance(number, SupportsIndex | None):
                raise TypeError(f"read must return an integer or None, not {number!r:.60}")
            self.replies += 1
            if number is not None and number - first in game.legal_columns:
                return int(number) - first
            self.illegal += 1
            self.unreadable += number is None
            fault = _fault(game, number, first)
            prompt = (
                f"{question}\n\nYour last reply cannot be played: {fault}."
                f" Choose one of {_open_columns(game, first)}."
            )
        if self._fallback is not None:
            return self._fallback(game).__index__()
        shown = reply if len(reply) <= 200 else "..." + reply[-200:]
        raise IllegalAnswer(f"it replied {shown!r}: {fault}")


def _refuse_counting_from_0(game: Game, prompt: str, reply: str) -> None:
    """A move that is one column off is mostly legal, so nothing else would show the mistake."""
    last = game.rules.columns - 1
    span = rf"\b0 ?(?:to|through|and|-|\u2013|\.\.+) ?{last}\b"
    heading = r"\b" + r"\W+".join(map(str, range(last + 1))) + r"\b"
    words = r"\b(?:0|zero).(?:based|index)|\b(?:from|at|column) (?:0|zero)\b"
    textarena = r"(?i)\[col ?\d+\]"
    sign = re.search(f"{textarena}|{span}|{heading}|{words}", prompt) or re.search(textarena, reply)
    if sign:
        raise ValueError(
            f"{sign[0]!r} suggests that columns count from 0: pass first_column=0 or first_column=1"
        )


def _open_columns(game: Game, first_column: int) -> str:
    return ", ".join(str(column + first_column) for column in game.legal_columns)


def _fault(game: Game, number: int | None, first_column: int) -> str:
    if number is None:
        return "it names no single column"
    if 0 <= number - first_column < game.rules.columns:
        return f"column {number} is full"
    return f"there is no column {number}"
