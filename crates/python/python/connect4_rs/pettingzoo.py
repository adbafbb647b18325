"""A quicker `connect_four_v3` for PettingZoo, on any board."""

from collections.abc import Iterator
from typing import Any

from connect4_rs._extras import require

require("connect4_rs.pettingzoo", "pettingzoo")

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger

from connect4_rs import _environment
from connect4_rs._arguments import two_player_rules
from connect4_rs._native import Game, Rules

__all__ = ["env", "raw_env"]

_Observation = dict[str, NDArray[np.int8]]
_NUMBERS = {"player_0": 1, "player_1": 2}
_OPPONENTS = {"player_0": "player_1", "player_1": "player_0"}


class raw_env(AECEnv[str, Any, Any]):
    """The environment. It makes the checks of PettingZoo's wrappers itself, at far less cost."""

    metadata = {**_environment.METADATA, "name": "connect_four_v3", "is_parallelizable": False}

    def __init__(
        self, render_mode: str | None = None, screen_scaling: int = 9, *, rules: Rules | None = None
    ) -> None:
        self.render_mode = _environment.check_render_mode(render_mode)
        self.screen_scaling = screen_scaling
        self.rules = two_player_rules(rules)
        self.agents, self.possible_agents = list(_NUMBERS), list(_NUMBERS)
        columns, planes = self.rules.columns, _environment.planes_space
        self.action_spaces = {agent: spaces.Discrete(columns) for agent in _NUMBERS}
        self.observation_spaces = {
            # The order of the keys is the order of a flattened observation.
            agent: spaces.Dict(
                action_mask=spaces.Box(0, 1, (columns,), np.int8), observation=planes(self.rules)
            )
            for agent in _NUMBERS
        }
        self._game = Game(rules=self.rules)
        self._has_reset = False
        self._has_stepped = False

    @property
    def game(self) -> Game:
        """A copy of the game, for a solver or a player."""
        return self._game.copy()

    @property
    def board(self) -> list[int]:
        """A copy of the cells, row by row from the top, as in PettingZoo's environment."""
        return [int(cell) for cell in self._game.grid().flat]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._game = Game(rules=self.rules)
        self._has_reset = self._has_stepped = True
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(_NUMBERS, 0)
        self._cumulative_rewards = dict.fromkeys(_NUMBERS, 0)
        self.terminations = dict.fromkeys(_NUMBERS, False)
        self.truncations = dict.fromkeys(_NUMBERS, False)
        self.infos = {agent: {} for agent in _NUMBERS}

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:  # type: ignore[override]
        if not self._has_reset:
            EnvLogger.error_agent_iter_before_reset()
        while self.agents and max_iter > 0:
            if not self._has_stepped:
                raise AssertionError("call step() or reset() in a loop over agent_iter()")
            self._has_stepped = False
            max_iter -= 1
            yield self.agent_selection

    def observe(self, agent: str) -> _Observation:
        if not self._has_reset:
            EnvLogger.error_observe_before_reset()
        game = self._game
        planes = game.observation(_NUMBERS[agent])
        if agent != self.agent_selection:
            mask = np.zeros(self.rules.columns, np.int8)
        elif game.is_over:
            # PettingZoo goes on showing the columns that have room.
            mask = 1 - planes[0, :, 0] - planes[0, :, 1]
        else:
            mask = game.action_mask().view(np.int8)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: Any) -> None:
        if not self._has_reset:
            EnvLogger.error_step_before_reset()
        self._has_stepped = True
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
            return
        agent, game = self.agent_selection, self._game
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
        elif _environment.play(game, action):
            self.agent_selection = _OPPONENTS[agent]
            if game.is_over:
                reward = 0 if game.winner is None else 1
                self._end({agent: reward, self.agent_selection: -reward})
            if self.render_mode == "human":
                self.render()
        else:
            EnvLogger.warn_on_illegal_move()
            self._end({agent: -1})
            self.truncations = dict.fromkeys(self.agents, True)
            self._deads_step_first()

    def render(self) -> NDArray[np.uint8] | str | None:
        return _environment.render(self._game, self.render_mode, 14 * self.screen_scaling)

    def close(self) -> None:
        """There is nothing to release."""

    def _end(self, rewards: dict[str, float]) -> None:
        self.rewards.update(rewards)
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)


def env(
    render_mode: str | None = None, screen_scaling: int = 9, *, rules: Rules | None = None
) -> raw_env:
    """Stands in for `pettingzoo.classic.connect_four_v3.env()`."""
    return raw_env(render_mode, screen_scaling, rules=rules)
