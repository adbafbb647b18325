"""Tables of our speed beside a peer's."""

import time
from collections.abc import Callable

# It does some work, and says how much.
Run = Callable[[], int]


def heading(unit: str) -> None:
    print(f"\n| {unit} | Ours | Beside | Ratio |\n|---|---|---|---|")


def compare(title: str, ours: Run, peer: Run, rounds: int) -> None:
    """The two take turns, and the best round of each counts."""
    own, other = map(max, zip(*((rate(ours), rate(peer)) for _ in range(rounds)), strict=True))
    print(f"| {title} | {own:,.0f} | {other:,.0f} | {own / other:.1f}x |", flush=True)


def rate(run: Run) -> float:
    start = time.perf_counter()
    return run() / (time.perf_counter() - start)
