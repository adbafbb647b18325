"""Tournaments."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from connect4_rs import _cluster, _field, _native
from connect4_rs._arguments import check_counts
from connect4_rs._field import Agents, Field

# Grades that earlier versions pickled name this module.
from connect4_rs._grades import Grade as Grade
from connect4_rs._native import Game, Rules

Openings = Literal["none", "random", "balanced"] | Sequence[str | Game | Sequence[int]]
Row = dict[str, Any]


@dataclass(frozen=True, repr=False)
class Standings:
    """The result of a tournament. Each list of dicts suits `pandas.DataFrame`."""

    players: list[Row]
    pairings: list[Row]
    games: list[Row]
    first_forfeits: list[Row]
    distinct_games: int
    sprt: Row | None
    notes: list[str]
    text: str = field(compare=False)

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Plan:
    field: Field
    games: int
    openings: Openings
    gauntlet: bool
    sprt: tuple[float, float] | None
    out: str | os.PathLike[str] | None
    resume: bool
    keep_games: bool
    keep_going: bool
    anchors: list[tuple[str, float]]
    shard: tuple[int, int] = (1, 1)


def tournament(
    players: Agents,
    rules: Rules | None = None,
    *,
    games: int = 100,
    openings: Openings = "none",
    seed: int = 0,
    gauntlet: bool = False,
    sprt: tuple[float, float] | None = None,
    jobs: int | None = None,
    move_time: float = 2.0,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    keep_games: bool = True,
    keep_going: bool = False,
    anchor: Mapping[str, float] | None = None,
    backend: _cluster.Backend = "local",
) -> Standings:
    """Plays `games` games between each two players: specs, or callables from a Game to a column.

    A dict names the players. An exception or an illegal move forfeits that game. `out` is a
    results file, which `resume` continues. `move_time` limits outside bots. A folder stands for the
    .py and .m files in it. With `keep_going`, a bot that cannot start forfeits its games.
    `anchor` holds the players that it names at their Elo.
    """
    if resume and out is None:
        raise ValueError("resume needs the results file, as out")
    check_counts(games=games)
    if not isinstance(anchor, Mapping | None):
        raise TypeError(f'anchor gives names their Elo, as in {{"random": 0}}, not {anchor!r}')
    anchors = [(str(name), float(elo)) for name, elo in (anchor or {}).items()]
    entered = _field.field(_field.contenders(players), rules, seed, jobs, move_time)
    test = None if sprt is None else (sprt[0], sprt[1])
    plan = Plan(
        entered, games, openings, gauntlet, test, out, resume, keep_games, keep_going, anchors
    )
    run = _run_on_ray if _cluster.uses_ray(backend) else _native.run_tournament
    data, text, rows = run(plan)
    found = json.loads(data) | {"games": rows, "text": text}
    result = Standings(**{own.name: found[own.name] for own in fields(Standings)})
    causes = {own["player"]: own["cause"] for own in reversed(result.first_forfeits)}
    for row in result.players:
        _field.warn_of_forfeits(row["name"], row["forfeits"], causes.get(row["name"]))
    return result


def _run_on_ray(plan: Plan) -> tuple[str, str, list[Row]]:
    if plan.sprt is not None or plan.resume:
        raise ValueError("sprt and resume need backend='local'")
    count = max(1, min(4 * _cluster.cores(), plan.games // plan.field.rules.seats))
    shards = [(number, count) for number in range(1, count + 1)]
    with TemporaryDirectory() as folder:
        path = Path(plan.out or Path(folder, "games.jsonl"))
        path.touch(exist_ok=False)
        try:
            with closing(_cluster.each(_play_shard, plan, shards)) as parts:
                for _, part in parts:
                    # Results files may be joined end to end.
                    with path.open("ab") as file:
                        file.write(part)
        finally:
            if not path.stat().st_size:
                path.unlink()
        return _native.read_results(path, plan.keep_games, plan.anchors)


def _play_shard(plan: Plan, shard: tuple[int, int]) -> bytes:
    with TemporaryDirectory() as folder:
        out = Path(folder, "games.jsonl")
        entered = plan.field if plan.field.is_light else replace(plan.field, jobs=1)
        _native.run_tournament(replace(plan, field=entered, shard=shard, out=out, keep_games=False))
        return out.read_bytes()
