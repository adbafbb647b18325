"""The course that calls `AIPlayer(number).get_alpha_beta_move(board)`."""

from typing import Any

from .agents import arguments
from .bots import Course


class Harness(Course):
    def seated(self, kind: Any) -> Any:
        """A later edition also gives a name, the kind of search and a setting."""
        given = (self._turn.player, "alpha-beta", "ab", None)
        return kind(*given[: max(len(arguments(kind.__init__)) - 1, 1)])
