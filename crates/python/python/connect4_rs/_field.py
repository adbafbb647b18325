"""The players of a tournament or a grade, in the form that the native code takes."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, SupportsIndex

from connect4_rs import _native
from connect4_rs._arguments import check_counts, rules_or_standard
from connect4_rs._batched import BatchPlayer, name_of
from connect4_rs._native import Game, Player, Rules

Agent = str | os.PathLike[str] | Callable[[Game], SupportsIndex]
Agents = Iterable[Agent] | Mapping[str, Agent]

# Games at a time, each on a thread, from which a batched player's positions are collected.
BATCHED_JOBS = 64


@dataclass(frozen=True)
class Function:
    name: str
    player: Callable[[Game], SupportsIndex]

    @property
    def is_batched(self) -> bool:
        return isinstance(self.player, BatchPlayer)

    @property
    def function(self) -> Callable[..., Any]:
        return self.player._columns if isinstance(self.player, BatchPlayer) else self.player


# A path is a bot of a folder.
Contender = str | Function | Path


@dataclass(frozen=True)
class Field:
    contenders: list[Contender]
    rules: Rules
    seed: int
    jobs: int | None
    move_time: float
    # Whether the jobs only collect batches, and so may share one core.
    is_light: bool


def field(
    entered: list[Contender], rules: Rules | None, seed: int, jobs: int | None, move_time: float
) -> Field:
    rules = rules_or_standard(rules)
    check_counts(seed=seed, jobs=jobs or 0)
    functions = [own for own in entered if isinstance(own, Function)]
    serial = [own for own in functions if not own.is_batched and hasattr(own.player, "new_game")]
    if serial and jobs not in (None, 1):
        name = serial[0].name
        raise ValueError(f"{name} has new_game, so it plays one game at a time: pass jobs=1")
    can_share = [
        isinstance(own, str) and _native.can_share_a_core(own, rules)
        for own in entered
        if not isinstance(own, Function)
    ]
    has_batches = any(own.is_batched for own in functions) and not serial
    is_light = has_batches and all(can_share)
    if jobs is None and is_light:
        jobs = BATCHED_JOBS
    elif jobs is None and functions and not has_batches:
        # With one job, a callable gets its turns in the same order in every run.
        jobs = 1
    return Field(entered, rules, seed, jobs, move_time, is_light)


def contenders(players: Agents) -> list[Contender]:
    """Everyone in the order named. A file that is named alone and in its folder plays once."""
    if isinstance(players, Mapping):
        return [contender(player, str(name)) for name, player in players.items()]
    if _is_folder(players):
        players = [players]  # type: ignore[list-item]
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(f"expected a list or a dict of players, not {players!r}")
    entered: list[Contender] = []
    for player in players:
        if not isinstance(player, str | os.PathLike) or not _is_folder(player):
            entered.append(contender(player))
            continue
        for bot in _bots_in(Path(player)):
            earlier = [place for place, own in enumerate(entered) if _is_same_file(own, bot)]
            if earlier:
                entered[earlier[0]] = bot
            else:
                entered.append(bot)
    return entered


def contender(player: Agent, name: str | None = None) -> Contender:
    if _is_folder(player):
        raise ValueError(f"{player} is a folder, which can stand only in a list of players")
    if isinstance(player, str | os.PathLike):
        if name is not None and (":" in name or "=" in name):
            raise ValueError(f"the name of a spec cannot hold ':' or '=', as {name!r} does")
        return os.fspath(player) if name is None else f"{name}={os.fspath(player)}"
    if not callable(player):
        raise TypeError(f"a player is a spec or a callable, not {player!r}")
    return Function(
        name or (player.name if isinstance(player, Player) else name_of(player)), player
    )


def warn_of_forfeits(player: str, count: int, cause: str | None) -> None:
    """A broken player would otherwise pass for a weak one."""
    if count:
        example = f": {cause.splitlines()[0]}" if cause else ""
        warnings.warn(f"{count} forfeited by {player}{example}", stacklevel=3)


def _is_folder(player: object) -> bool:
    """As in the command, a spec comes before a folder of the same name."""
    if isinstance(player, str) and os.path.isdir(player):
        try:
            _native.can_share_a_core(player, Rules())
        except ValueError:
            return True
    return isinstance(player, os.PathLike) and os.path.isdir(player)


def _is_same_file(entered: Contender, bot: Path) -> bool:
    return not isinstance(entered, Function) and os.path.isfile(entered) and bot.samefile(entered)


def _bots_in(folder: Path) -> list[Path]:
    paths = sorted(own for own in folder.iterdir() if not own.name.startswith((".", "__pycache__")))
    bots = [
        own for own in paths if own.is_file() and own.name[0] != "_" and _native.is_bot_file(own)
    ]
    if not bots:
        raise ValueError(f"the folder {folder} has no .py or .m file")
    if left_out := ", ".join(str(own) for own in paths if own not in bots):
        rule = "a bot is a .py or .m file whose name does not start with _"
        warnings.warn(f"left out, since {rule}: {left_out}", stacklevel=4)
    return bots
