"""What takes the place of a person, a screen and IPython's shell."""

import builtins
import io
import os
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

SCREENS = ("pygame", "pygame_gui", "pygame_menu", "tkinter", "turtle")
OPENERS = ("display.set_mode", "event.get", "event.poll", "event.wait", "mainloop")
REFUSALS = WAITS, OPENS = "it waits for input", "it opens a window"
WINDOWS = ("Tk", "Screen", "Turtle")


class NeedsAPerson(BaseException):
    """It is no `Exception`, so that a loop which asks again after a slip does not catch it."""


class NeedsAShell(Exception):
    pass


class Person:
    """While the script loads, whatever needs a person is refused. Later, drawing does nothing."""

    refuse: Callable[[str], NoReturn] | None = None


class Keyboard(io.TextIOBase):
    def read(self, size: int | None = -1, /) -> str:
        if Person.refuse:
            Person.refuse(WAITS)
        raise EOFError("a bot has no keyboard")

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.read()


class Inert(ModuleType):
    """Any part of a library for windows."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.__path__ = []
        self.__all__ = list(WINDOWS)

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return Inert(f"{self.__name__}.{name}")

    def __call__(self, *_arguments: Any, **_named: Any) -> "Inert":
        if Person.refuse and self.__name__.endswith(OPENERS + WINDOWS):
            Person.refuse(OPENS)
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __or__(self, _other: Any) -> "Inert":
        return self

    def __mro_entries__(self, _bases: tuple[Any, ...]) -> tuple[type]:
        return (type("Widget", (), {"__init__": lambda *_, **__: self.mainloop() and None}),)


class Screens:
    """Finds the libraries for windows, whether or not they are installed."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        is_screen = name.partition(".")[0] in SCREENS
        return ModuleSpec(name, self, is_package=True) if is_screen else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return Inert(spec.name)

    def exec_module(self, _: ModuleType) -> None:
        pass


class Shell:
    """The magics that make or run code. The others have no effect on a bot."""

    def __init__(self, run_text: Callable[[str], None], run_file: Callable[[str], None]) -> None:
        self.run_text, self.run_file = run_text, run_file
        self.written: list[str] = []

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            flag, _, rest = line.strip().partition(" ")
            appends = flag in ("-a", "--append")
            file = os.path.basename((rest if appends else line).strip().strip("'\""))
            with open(file, "a" if appends else "w", encoding="utf-8") as output:
                output.write(cell + "\n")
            self.written.append(file)
        elif name in ("time", "capture", "prun"):
            self.run_text(cell)
        else:
            self.system()

    def run_line_magic(self, name: str, line: str) -> None:
        if name == "time":
            self.run_text(line)
        elif name == "run":
            self.run_file(line.removeprefix("-i").strip().strip("'\""))
        elif name not in ("matplotlib", "load_ext", "autoreload", "config"):
            self.system()

    def magic(self, line: str) -> None:
        name, _, rest = line.partition(" ")
        self.run_line_magic(name, rest)

    def system(self, *_: Any) -> NoReturn:
        raise NeedsAShell

    getoutput = system


def install(shell: Shell) -> None:
    sys.stdin = Keyboard()
    sys.meta_path.insert(0, Screens())
    # A plot is then drawn nowhere, and `show` does not wait.
    os.environ["MPLBACKEND"] = "Agg"
    vars(builtins).update(get_ipython=lambda: shell, display=print)
