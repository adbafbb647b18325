"""One agent against a fixed opponent, for Gymnasium. Importing it registers "ConnectFour-v0"."""

from collections.abc import Callable
from typing import Any, Literal, SupportsIndex

from connect4_rs._extras import require

require("connect4_rs.gymnasium", "gymnasium")

import gymnasium
import numpy as np
from numpy.typing import NDArray

from connect4_rs import _environment
from connect4_rs._arguments import two_player_rules
from connect4_rs._native import Game, Player, Rules

__all__ = ["ConnectFourEnv"]


class ConnectFourEnv(gymnasium.Env[NDArray[np.int8], SupportsIndex]):
    """Each step plays the agent's move, and the reply of `opponent`: a spec or a callable.

    The agent is `player` 1 or 2, or either by chance in each episode. The reward is 1 for a win,
    -1 for a loss or a full column, and otherwise 0.
    """

    metadata = dict(_environment.METADATA)

    def __init__(
        self,
        opponent: str | Callable[[Game], SupportsIndex] = "level:3",
        rules: Rules | None = None,
        *,
        player: Literal[1, 2, "random"] = "random",
        render_mode: str | None = None,
    ) -> None:
        self.rules = two_player_rules(rules)
        if player not in (1, 2, "random"):
            raise ValueError(f"player is 1, 2 or 'random', not {player!r}")
        if player != 1 and self.rules.connect == 1:
            raise ValueError("with connect 1, player 2 never moves")
        self.render_mode = _environment.check_render_mode(render_mode)
        self.observation_space = _environment.planes_space(self.rules)
        self.action_space = gymnasium.spaces.Discrete(self.rules.columns)
        self._opponent = Player(opponent, self.rules) if isinstance(opponent, str) else opponent
        self._choice = player
        self._player = 1
        self._game = Game(rules=self.rules)
        self._is_running = False

    @property
    def game(self) -> Game:
        """A copy of the game, for a solver or a player."""
        return self._game.copy()

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal columns, under the name that maskable learners look for."""
        return self._game.action_mask()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        super().reset(seed=seed)
        chance = self.np_random
        self._player = int(chance.integers(1, 3)) if self._choice == "random" else self._choice
        self._game = Game(rules=self.rules)
        if new_game := getattr(self._opponent, "new_game", None):
            new_game(int(chance.integers(2**63)))
        if self._player == 2:
            self._reply()
        self._is_running = True
        return self._observe()

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no episode is running: call reset()")
        game = self._game
        is_legal = _environment.play(game, action)
        # If the opponent fails, the episode cannot go on.
        self._is_running = False
        if is_legal and not game.is_over:
            self._reply()
        self._is_running = is_legal and not game.is_over
        reward = {None: 0.0, self._player: 1.0}.get(game.winner, -1.0) if is_legal else -1.0
        observation, info = self._observe()
        return observation, reward, not self._is_running, False, info

    def render(self) -> Any:
        return _environment.render(self._game, self.render_mode, 64)

    def _reply(self) -> None:
        self._game.play(self._opponent(self._game.copy()))

    def _observe(self) -> tuple[NDArray[np.int8], dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks().view(np.int8), "player": self._player}
        return self._game.observation(self._player), info


gymnasium.register("ConnectFour-v0", entry_point="connect4_rs.gymnasium:ConnectFourEnv")
