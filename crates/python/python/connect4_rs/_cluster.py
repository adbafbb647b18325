"""Tasks on the cluster that Ray is connected to. Ray schedules them, and repeats a lost one."""

from collections.abc import Callable, Generator, Iterable
from functools import lru_cache
from itertools import islice
from typing import Any, Literal, TypeVar

from connect4_rs._extras import require
from connect4_rs._native import Rules, Solver

Backend = Literal["local", "ray"]
Task = TypeVar("Task")
Result = TypeVar("Result")

# Machines may be lost many times in a long run, but a task that kills its worker must not loop.
RETRIES = 10


def uses_ray(backend: Backend) -> bool:
    if backend not in ("local", "ray"):
        raise ValueError(f"backend is 'local' or 'ray', not {backend!r}")
    if backend == "ray":
        require("backend='ray'", "ray")
        import ray

        if not ray.is_initialized():
            raise RuntimeError("backend='ray' needs a cluster: call ray.init() first")
    return backend == "ray"


def cores() -> int:
    import ray

    resources: dict[str, float] = ray.cluster_resources()
    return max(1, int(resources.get("CPU", 1)))


@lru_cache(maxsize=1)
def solver(rules: Rules, memory_mb: int) -> Solver:
    """A worker keeps what it has proved from one task to the next."""
    return Solver(rules, memory_mb=memory_mb)


def each(
    work: Callable[[Any, Task], Result], shared: object, tasks: Iterable[Task]
) -> Generator[tuple[Task, Result], None, None]:
    """Each task with `work(shared, task)`, as they end. Closing it cancels the rest."""
    import ray

    remote: Any = ray.remote(num_cpus=1, max_retries=RETRIES)(work)
    stored, waiting = ray.put(shared), iter(tasks)
    running: dict[Any, Task] = {}
    try:
        while True:
            # The backlog lets an autoscaler see demand, and its limit bounds the memory.
            for task in islice(waiting, max(0, 4 * cores() + 16 - len(running))):
                running[remote.remote(stored, task)] = task
            if not running:
                return
            [ready], _ = ray.wait(list(running))
            yield running.pop(ready), ray.get(ready)
    finally:
        for reference in running:
            ray.cancel(reference)
