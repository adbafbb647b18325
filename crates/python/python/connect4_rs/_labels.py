"""Positions with the exact score or an estimate of every column, as a folder of Parquet files."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from connect4_rs import _cluster, _drafts, _estimates
from connect4_rs._arguments import Position, unfinished
from connect4_rs._extras import require
from connect4_rs._native import NO_SCORE, Game, Rules, Solver

# Readers of Parquet folders pass over names that start with "_" or ".".
MANIFEST = "_labels.json"
Part = tuple[Path, list[str]]
Labels = NDArray[np.int16] | list[dict[str, Any]]


@dataclass(frozen=True)
class Settings:
    rules: Rules
    memory_mb: int
    think: float | None


def label(
    positions: Iterable[Position],
    folder: str | os.PathLike[str],
    rules: Rules | None = None,
    *,
    think: float | None = None,
    part_size: int = 1000,
    jobs: int | None = None,
    memory_mb: int = 64,
    progress: bool = True,
    backend: _cluster.Backend = "local",
) -> Path:
    """Scores every column of every position, and writes Parquet files of `part_size` rows.

    The same call again does only the parts that are missing. It gives the folder, which
    `pandas.read_parquet` reads as one table, in the order of `positions`.

    With `think`, a position gets that many seconds. What is not proved by then has the net's
    estimate in place of a score, and the column `proved` says which is which.
    """
    require("label", "pyarrow", "tqdm")
    from tqdm.auto import tqdm

    if part_size < 1:
        raise ValueError(f"part_size is at least 1, not {part_size}")
    rules, folder, on_ray = rules or Rules(), Path(folder), _cluster.uses_ray(backend)
    solver = Solver(rules, memory_mb=memory_mb)
    texts = unfinished(positions, rules)
    if not texts:
        raise ValueError("there are no positions to label")
    if think is not None:
        _estimates.check(solver, think, jobs)
    _claim(folder, _manifest(texts, rules, part_size, think))
    _drafts.clear_abandoned(folder, rf"part-[0-9]+\.parquet|{re.escape(MANIFEST)}")
    parts = (
        (folder / f"part-{number:08}.parquet", texts[start : start + part_size])
        for number, start in enumerate(range(0, len(texts), part_size))
    )
    missing = [part for part in parts if not _is_whole(part)]
    done = len(texts) - sum(len(own) for _, own in missing)

    with tqdm(total=len(texts), initial=done, unit=" positions", disable=not progress) as bar:
        if on_ray:
            with closing(
                _cluster.each(_score, Settings(rules, memory_mb, think), missing)
            ) as results:
                for part, scores in results:
                    _write(part, scores, rules)
                    bar.update(len(scores))
        else:
            for part in missing:

                def show(count: int, before: float = bar.n) -> None:
                    bar.update(before + count - bar.n)

                _write(part, _labels_of(part[1], solver, think, jobs, show), rules)
    return folder


def _manifest(
    texts: list[str], rules: Rules, part_size: int, think: float | None
) -> dict[str, object]:
    digest = hashlib.sha256()
    for text in texts:
        digest.update(f"{text}\n".encode())
    return {
        "format": "connect4-labels" if think is None else "connect4-estimates",
        "version": 1,
        **({} if think is None else {"think": float(think)}),
        "columns": rules.columns,
        "rows": rules.rows,
        "connect": rules.connect,
        "positions": len(texts),
        "part_size": part_size,
        "positions_sha256": digest.hexdigest(),
    }


def _claim(folder: Path, manifest: dict[str, object]) -> None:
    """Starts the folder, or checks that it holds this same job."""
    path = folder / MANIFEST
    folder.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        if any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise FileExistsError(f"{folder} holds other files: labels need a folder of their own")
        text = json.dumps(manifest, indent=2) + "\n"
        _drafts.write_whole(path, lambda draft: draft.write(text.encode()))
        return
    try:
        found = dict(json.loads(path.read_bytes()))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path} is damaged: {error}") from None
    for name, value in manifest.items():
        if found.get(name) != value:
            raise ValueError(
                f"{folder} holds other labels: {name} is {found.get(name)}, not {value}"
            )


def _is_whole(part: Part) -> bool:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        return bool(pq.read_metadata(part[0]).num_rows == len(part[1]))
    except (FileNotFoundError, pa.ArrowInvalid):
        return False


def _write(part: Part, labels: Labels, rules: Rules) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    path, texts = part
    games = [Game(text, rules) for text in texts]
    cells = np.concatenate([game.grid().ravel() for game in games])
    columns = {
        "position": pa.array(texts, pa.string()),
        "ply": pa.array([game.ply for game in games], pa.int16()),
        "to_move": pa.array([game.to_move for game in games], pa.int8()),
        "grid": pa.FixedSizeListArray.from_arrays(cells, rules.rows * rules.columns),
    }
    columns |= _estimates.columns(labels) if isinstance(labels, list) else _score_columns(labels)
    _drafts.write_whole(path, lambda draft: pq.write_table(pa.table(columns), draft))


def _score_columns(scores: NDArray[np.int16]) -> dict[str, Any]:
    import pyarrow as pa

    columns = {
        "score": pa.array(scores.max(axis=1)),
        "best_column": pa.array(scores.argmax(axis=1), pa.int8()),
    }
    for index, column in enumerate(scores.T):
        columns[f"score_{index}"] = pa.array(column, mask=column == NO_SCORE)
    return columns


def _labels_of(
    texts: list[str],
    solver: Solver,
    think: float | None,
    jobs: int | None,
    progress: Callable[[int], None],
) -> Labels:
    if think is None:
        return solver.score_columns_batch(texts, jobs=jobs, progress=progress)
    return _estimates.analyses(texts, solver, think, jobs, progress)


def _score(settings: Settings, part: Part) -> Labels:
    solver = _cluster.solver(settings.rules, settings.memory_mb)
    return _labels_of(part[1], solver, settings.think, 1, lambda _: None)
