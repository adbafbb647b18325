"""Files that appear whole or not at all, and the drafts that killed writers leave behind."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO


def write_whole(path: Path, write: Callable[[BinaryIO], object]) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            # Some network file systems have no locks.
            with suppress(OSError):
                _lock(file)
            write(file)
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":
                file.close()
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def clear_abandoned(folder: Path, names: str) -> None:
    """Removes the drafts whose writers are gone, of the files that match the pattern `names`.

    A draft's name tells of a writer on this machine, and its lock of one on any other.
    """
    for draft in folder.iterdir():
        found = re.fullmatch(rf"\.(?:{names})\.([0-9]+)", draft.name)
        if found and draft.is_file() and not _is_another_process(int(found[1])):
            with suppress(OSError):
                with draft.open("rb+") as file:
                    _lock(file)
                draft.unlink()


def _is_another_process(number: int) -> bool:
    """In a container, each run may get the same number. Without /proc, the lock alone decides."""
    return number != os.getpid() and Path(f"/proc/{number}").exists()


def _lock(file: BinaryIO) -> None:
    """Windows needs no lock, since it refuses to remove a file that is open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
