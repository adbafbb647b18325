"""Labels for positions that the solver may not finish: proved where it does, else estimated."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from connect4_rs._arguments import check_counts, check_numbers
from connect4_rs._native import Solver

Analysis = dict[str, Any]


def check(solver: Solver, think: float, jobs: int | None) -> None:
    """Refuses what cannot be estimated, before a folder is started for it."""
    check_numbers(0.001, 3600, think=think)
    check_counts(1, jobs=1 if jobs is None else jobs)
    solver.analyze("start", think=0.001)


def analyses(
    texts: list[str],
    solver: Solver,
    think: float,
    jobs: int | None,
    progress: Callable[[int], None],
) -> list[Analysis]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool, found = ThreadPoolExecutor(jobs or cores), []
    try:
        for analysis in pool.map(partial(solver.analyze, think=think), texts):
            found.append(analysis)
            progress(len(found))
    finally:
        # Ctrl-C need not wait for the positions under way.
        pool.shutdown(wait=False, cancel_futures=True)
    return found


def columns(found: list[Analysis]) -> dict[str, Any]:
    """The columns of exact labels, in which a score that is not proved is null, and more."""
    import pyarrow as pa

    table = {
        "proved": pa.array([row["proved"] for row in found], pa.bool_()),
        "score": pa.array([row["score"] for row in found], pa.int16()),
        "estimate": pa.array([row["estimate"] for row in found], pa.float32()),
        "best_column": pa.array([min(row["best_columns"]) for row in found], pa.int8()),
    }
    for name, key, kind in (
        ("score", "columns", pa.int16()),
        ("estimate", "estimates", pa.float32()),
    ):
        for index in range(len(found[0][key])):
            table[f"{name}_{index}"] = pa.array([row[key][index] for row in found], kind)
    return table
