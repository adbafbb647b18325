"""The optional dependencies."""

from importlib.util import find_spec


def require(purpose: str, *packages: str) -> None:
    """Raises an error that says how to install those of `packages` that are missing."""
    missing = [package for package in packages if find_spec(package) is None]
    if missing:
        raise ModuleNotFoundError(
            f"{purpose} needs {' and '.join(missing)}: pip install {' '.join(missing)}",
            name=missing[0],
        )
