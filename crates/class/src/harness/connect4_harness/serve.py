"""Answers the host's requests. Each game, and each lone position, gets the bot as it was loaded."""

import contextlib
import importlib
import json
import operator
import os
import random
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from . import bots
from .plan import Plan
from .script import Script
from .vocabulary import Request

QUICK_FIRST_LOAD = 0.05
FORK_TIME = 0.002


class Server:
    def __init__(self, plan: Plan) -> None:
        # The protocol gets pipes of its own, out of reach of the bot and of its C libraries.
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        # A course's bot may print in every node of its search, which is no reason to fail.
        os.dup2(os.open(os.devnull, os.O_WRONLY) if plan["call"] else 2, 1)
        self.printed = sys.stdout
        self.script = Script(plan)
        self.bot: Callable[[Request], Any] | None = None

    def reply(self, text: str) -> None:
        self.printed.flush()
        line = f"@connect4 {text}".replace("\n", " ")
        os.write(self.replies, line.encode(errors="replace") + b"\n")

    def load(self) -> float:
        """Gives the seconds that it took."""
        self.bot = None
        self.script.forget()
        start = time.perf_counter()
        reseed(0)
        self.bot = bots.load(self.script)
        for library in self.script.plan["libraries"]:
            with contextlib.suppress(Exception):
                importlib.import_module(library)
        return time.perf_counter() - start

    def loads_faster_than_it_forks(self, first_load: float) -> bool:
        """The first load also imports libraries. A course's bot may leave a thread running."""
        if first_load > QUICK_FIRST_LOAD or self.script.plan["call"] or self.script.skips:
            return False
        return min(self.load(), self.load()) < FORK_TIME

    def serve(self) -> None:
        seconds = self.load()
        for skip in self.script.skips:
            if skip.statement.key not in self.script.plan["known_skips"]:
                self.reply(f"error {skip.statement.place} ran before, but now {skip.why}")
                return
        is_forking = not self.loads_faster_than_it_forks(seconds) and can_be_copied()
        self.reply("ready")
        line = self.requests.readline()
        while line:
            if is_forking:
                line = self.play_in_copy(line)
            elif line := self.play(line):
                self.load()

    def play(self, announcement: bytes) -> bytes:
        """Plays one game, and gives the announcement of the next, or nothing at the end."""
        reseed(json.loads(announcement)["seed"])
        self.reply("ready")
        while (line := self.requests.readline()) and not line.startswith(b'{"lone"'):
            self.reply(self.answer(json.loads(line)))
        return line

    def play_in_copy(self, announcement: bytes) -> bytes:
        reader, writer = os.pipe()
        child = os.fork()
        if child == 0:
            try:
                os.write(writer, self.play(announcement) or b"\n")
            finally:
                os._exit(0)
        os.close(writer)
        with os.fdopen(reader, "rb") as pipe:
            line = pipe.readline()
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if not line:
            ending = "exited with status" if status >= 0 else "was killed by signal"
            self.reply(f"error it {ending} {abs(status)}")
        return line.strip()

    def answer(self, request: Request) -> str:
        assert self.bot
        try:
            action = self.bot(request)
        except SystemExit:
            return "error it ended the program instead of giving a move"
        except BaseException as error:
            return failure(error)
        # The courses that call a bot take its answer with `int`.
        is_whole = self.script.plan["call"] and isinstance(action, float) and action.is_integer()
        try:
            column = int(action) if is_whole else operator.index(action)
        except TypeError:
            return f"illegal it returned {action!r:.60}, which is not an integer"
        top = request["grid"][0]
        if not 0 <= column < len(top):
            return f"illegal it returned {column}, but the columns are 0 to {len(top) - 1}"
        if top[column]:
            return f"illegal it returned {column}, and that column (counted from 0) is full"
        return str(column + 1)


def can_be_copied() -> bool:
    """A copy of a process has none of its other threads, and could wait for them for ever."""
    if not hasattr(os, "fork"):
        return False
    if os.path.isdir("/proc/self/task"):
        return len(os.listdir("/proc/self/task")) == 1
    return threading.active_count() == 1


def reseed(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def is_ours(file: str) -> bool:
    return file.startswith("<") or os.path.basename(os.path.dirname(file)) == __package__


def failure(error: BaseException) -> str:
    """Logs the student's part of the traceback, and gives the reply that names the error."""
    import traceback

    if isinstance(error, bots.NoMove):
        return f"illegal {error}"
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not is_ours(frame.filename)]
    print(*traceback.format_list(own[-8:]), sep="", end="", file=sys.stderr, flush=True)
    return f"error it raised {type(error).__name__}: {error!s:.200}".removesuffix(": ")
