"""Takes turns among the middle columns, and forgets that they fill up."""

from typing import Any


def agent(observation: Any) -> int:
    return 2 + int(observation.step) // 2 % 3
