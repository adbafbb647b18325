"""Plays a Kaggle ConnectX agent for `adapter.rs`.

The arguments are the file, a function or "", and "strict" to fail wherever Kaggle would.
"""

import functools
import gc
import json
import operator
import os
import random
import select
import sys
import threading
import time
import traceback
import typing
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, NoReturn

# Waking a core that has gone to sleep takes longer than a quick opponent's move.
SPIN_SECONDS = 100e-6
DIGITS = bytes.maketrans(b"012", bytes([0, 1, 2]))


class Struct(dict[str, Any]):
    """A dictionary whose keys are attributes too, as in Kaggle's arguments."""

    def __init__(self, /, *entries: Any, **named: Any) -> None:
        dict.__init__(self, *entries, **named)
        self.__dict__.update(self)

    def __setattr__(self, name: str, value: Any) -> None:
        self.__dict__[name] = self[name] = value


def seconds(milliseconds: int) -> float:
    """A whole number stays an integer, as on Kaggle."""
    return milliseconds / 1000 if milliseconds % 1000 else milliseconds // 1000


@functools.lru_cache(maxsize=1)
def configuration(path: str, cells: int, settings: bytes) -> dict[str, Any]:
    columns, connect, milliseconds = map(int, settings.split())
    timeout = seconds(milliseconds)
    return {
        "columns": columns,
        "rows": cells // columns,
        "inarow": connect,
        "actTimeout": timeout,
        "timeout": timeout,
        "episodeSteps": 1000,
        "runTimeout": 1200,
        "agentTimeout": 60,
        "__raw_path__": path,
    }


class NoAgent(Exception):
    pass


class Adapter:
    def __init__(self, path: str, function: str, mode: str = "") -> None:
        self.is_strict = mode == "strict"
        self.folder = os.path.dirname(os.path.abspath(path))
        self.path = path
        self.function = function
        self.agent: Any = None
        self.loads = 0
        # The protocol gets pipes of its own, out of reach of the agent and of its C libraries.
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        sys.argv = [path]
        if not self.is_strict:
            sys.path.append(self.folder)

    def reply(self, text: str) -> None:
        os.write(self.replies, as_line(f"@connect4 {text}"))

    def lines(self) -> Iterator[bytes]:
        while True:
            if sys.platform != "win32":
                until = time.perf_counter() + SPIN_SECONDS
                while time.perf_counter() < until:
                    if select.select([self.requests], [], [], 0)[0]:
                        break
                    os.sched_yield()
            line = self.requests.readline()
            if not line:
                return
            yield line

    def unload(self) -> None:
        """Frees the agent's globals, which Python's collector would be slow to notice."""
        self.agent = None
        # The caches behind annotations such as `Optional[Node]` would keep the agent's classes.
        for clear in getattr(typing, "_cleanups", ()):
            clear()
        gc.collect()
        if self.loads == 1:
            # What is left belongs to libraries, and later collections need not look through it.
            gc.freeze()

    def load(self, code: CodeType, seed: int) -> None:
        if self.loads:
            self.unload()
        self.loads += 1
        reseed(seed)
        file = os.path.join(self.folder, os.path.basename(self.path))
        names: dict[str, Any] = {} if self.is_strict else {"__file__": file}
        # Kaggle lets an agent import from its own folder only while it is being loaded.
        if self.is_strict:
            sys.path.append(self.folder)
        exec(code, names)
        if self.is_strict:
            sys.path.pop()
        callables = [name for name, value in names.items() if callable(value)]
        if self.function and self.function not in callables:
            raise NoAgent(f"{self.path} has no function `{self.function}`")
        if not callables:
            raise NoAgent(f"{self.path} defines no function")
        chosen = self.function or callables[-1]
        self.agent = names[chosen]
        if not self.function and "agent" in callables and self.agent is not names["agent"]:
            self.reply(
                f"warning Kaggle plays the last callable of a file, which is `{chosen}` and not "
                "`agent`; move `agent` to the end, or add ,function=agent"
            )

    def answer(self, request: bytes) -> str:
        digits, ply, spare, settings = request.split(b" ", 3)
        cells, step = digits.translate(DIGITS), int(ply)
        seen = {
            "board": list(cells),
            "mark": step % 2 + 1,
            "step": step,
            "remainingOverageTime": seconds(int(spare)),
        }
        rules = configuration(self.path, len(cells), settings)
        agent = self.agent
        count = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
        action = agent(*(Struct(seen), Struct(rules))[:count])
        if self.is_strict and action is None:
            self.reply("warning it returned None, for which Kaggle plays column 0")
            action = 0
        if self.is_strict and (isinstance(action, bool) or not isinstance(action, int)):
            kind = type(action).__name__
            return f"illegal it returned the {kind} {action!s:.60}, and Kaggle takes only an int"
        try:
            column = operator.index(action)
        except TypeError:
            return f"illegal it returned {action!r:.60}, which is not an integer"
        if not 0 <= column < rules["columns"]:
            return f"illegal it returned {column}, but the columns are 0 to {rules['columns'] - 1}"
        if cells[column]:
            return f"illegal it returned {column}, and that column (counted from 0) is full"
        return str(column + 1)

    def answer_in_copy(self, request: bytes, seed: int) -> str:
        """Asks a copy of this process, so that the loaded agent stays as fresh as it is."""
        answers, answer = os.pipe()
        sys.stderr.flush()
        child = os.fork()
        if child == 0:
            status = 1
            try:
                reseed(seed)
                os.write(answer, as_line(self.answer(request)))
            except SystemExit as end:
                status = end.code if isinstance(end.code, int) else int(end.code is not None)
            except Exception as error:
                os.write(answer, as_line(failure(error)))
            finally:
                sys.stderr.flush()
                os._exit(status)
        os.close(answer)
        with os.fdopen(answers, "rb") as pipe:
            line = pipe.readline()
        _, status = os.waitpid(child, 0)
        return line.decode().rstrip() if line else end_like(status)

    def serve(self) -> None:
        with open(self.path, "rb") as file:
            source = file.read().decode() if self.is_strict else file.read()
        code = compile(source, self.path, "exec", dont_inherit=True)
        self.load(code, 0)
        self.reply("ready")
        answer: Callable[[bytes], str] = self.answer
        for line in self.lines():
            if not line.startswith(b"{"):
                self.reply(answer(line))
                continue
            request = json.loads(line)
            seed = request["seed"]
            if not request["lone"]:
                self.load(code, seed)
            elif can_be_copied():
                answer = functools.partial(self.answer_in_copy, seed=seed)
            else:
                self.load(code, 0)
                reseed(seed)
            self.reply("ready")


@functools.cache
def can_be_copied() -> bool:
    """A copy of a process has none of its other threads, and could wait for them for ever."""
    if not hasattr(os, "fork"):
        return False
    # Libraries that are prepared for copies, such as NumPy's, end their threads at the first.
    child = os.fork()
    if child == 0:
        os._exit(0)
    os.waitpid(child, 0)
    if os.path.isdir("/proc/self/task"):
        return len(os.listdir("/proc/self/task")) == 1
    return threading.active_count() == 1


def end_like(status: int) -> NoReturn:
    """Ends this process as its copy ended, for the host to report."""
    if os.WIFSIGNALED(status):
        os.kill(os.getpid(), os.WTERMSIG(status))
    sys.exit(os.WEXITSTATUS(status))


def as_line(text: str) -> bytes:
    return text.replace("\n", " ").encode(errors="replace") + b"\n"


def reseed(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def failure(error: Exception) -> str:
    """Logs the agent's part of the traceback, and gives the reply that names the error."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    sys.stderr.flush()
    is_missing = isinstance(error, ModuleNotFoundError)
    where = f" in {sys.executable}; is your environment active?" if is_missing else ""
    return f"error it raised {type(error).__name__}: {error!s:.200}{where}"


def main() -> None:
    adapter = Adapter(*sys.argv[1:])
    try:
        adapter.serve()
    except NoAgent as error:
        adapter.reply(f"error {error}")
    except Exception as error:
        adapter.reply(failure(error))


if __name__ == "__main__":
    main()
