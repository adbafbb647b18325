"""Positions with the exact score of every column, as a folder of Parquet files."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from connect4 import _cluster, _drafts
from connect4._extras import require
from connect4._native import NO_SCORE, Game, Rules, Solver

# Readers of Parquet folders pass over names that start with "_" or ".".
MANIFEST = "_labels.json"
Part = tuple[Path, list[str]]


def label(
    positions: Iterable[str | Game | Sequence[int]],
    folder: str | os.PathLike[str],
    rules: Rules | None = None,
    *,
    part_size: int = 1000,
    jobs: int | None = None,
    memory_mb: int = 64,
    progress: bool = True,
    backend: _cluster.Backend = "local",
) -> Path:
    """Scores every column of every position, and writes Parquet files of `part_size` rows.

    The same call again does only the parts that are missing. It gives the folder, which
    `pandas.read_parquet` reads as one table, in the order of `positions`.
    """
    require("label", "pyarrow", "tqdm")
    from tqdm.auto import tqdm

    if part_size < 1:
        raise ValueError(f"part_size is at least 1, not {part_size}")
    rules, folder, on_ray = rules or Rules(), Path(folder), _cluster.uses_ray(backend)
    solver = Solver(rules, memory_mb=memory_mb)
    texts = _texts(positions, rules)
    _claim(folder, _manifest(texts, rules, part_size))
    _drafts.clear_abandoned(folder, rf"part-[0-9]+\.parquet|{re.escape(MANIFEST)}")
    parts = (
        (folder / f"part-{number:08}.parquet", texts[start : start + part_size])
        for number, start in enumerate(range(0, len(texts), part_size))
    )
    missing = [part for part in parts if not _is_whole(part)]
    done = len(texts) - sum(len(own) for _, own in missing)

    with tqdm(total=len(texts), initial=done, unit=" positions", disable=not progress) as bar:
        if on_ray:
            with closing(_cluster.each(_score, (rules, memory_mb), missing)) as results:
                for part, scores in results:
                    _write(part, scores, rules)
                    bar.update(len(scores))
        else:
            for part in missing:

                def show(count: int, before: float = bar.n) -> None:
                    bar.update(before + count - bar.n)

                _write(part, solver.score_columns_batch(part[1], jobs=jobs, progress=show), rules)
    return folder


def _texts(positions: Iterable[str | Game | Sequence[int]], rules: Rules) -> list[str]:
    if isinstance(positions, str | dict) or hasattr(positions, "columns"):
        raise TypeError(f"positions is a list of positions, not one {type(positions).__name__}")
    texts = []
    for index, position in enumerate(positions):
        try:
            if position is None:
                raise TypeError("the position is missing")
            game = Game(position, rules)
        except (TypeError, ValueError) as error:
            raise type(error)(f"positions[{index}]: {error}") from None
        if game.is_over:
            raise ValueError(f"positions[{index}]: the game is over, so no column has a score")
        texts.append(game.position)
    if not texts:
        raise ValueError("there are no positions to label")
    return texts


def _manifest(texts: list[str], rules: Rules, part_size: int) -> dict[str, object]:
    digest = hashlib.sha256()
    for text in texts:
        digest.update(f"{text}\n".encode())
    return {
        "format": "connect4-labels",
        "version": 1,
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


def _write(part: Part, scores: NDArray[np.int16], rules: Rules) -> None:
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
        "score": pa.array(scores.max(axis=1)),
        "best_column": pa.array(scores.argmax(axis=1), pa.int8()),
    }
    for index, column in enumerate(scores.T):
        columns[f"score_{index}"] = pa.array(column, mask=column == NO_SCORE)
    _drafts.write_whole(path, lambda draft: pq.write_table(pa.table(columns), draft))


def _score(settings: tuple[Rules, int], part: Part) -> NDArray[np.int16]:
    return _cluster.solver(*settings).score_columns_batch(part[1], jobs=1)
