"""Gives code the NumPy and the standard library of the years in which courses were written."""

import collections
import collections.abc
import importlib.util
import os
import sys
import time
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

BUILT_IN = (bool, complex, float, int, object, str)
RENAMED = {
    "Inf": "inf",
    "Infinity": "inf",
    "infty": "inf",
    "PINF": "inf",
    "NaN": "nan",
    "NAN": "nan",
    "alltrue": "all",
    "sometrue": "any",
    "product": "prod",
    "cumproduct": "cumprod",
    "round_": "round",
    "row_stack": "vstack",
    "in1d": "isin",
    "mat": "asmatrix",
    "trapz": "trapezoid",
    "bool8": "bool_",
    "float_": "float64",
    "int0": "intp",
    "string_": "bytes_",
    "unicode_": "str_",
}


def restore(numpy: ModuleType) -> None:
    names = vars(numpy)
    restored = {old: names[new] for old, new in RENAMED.items() if new in names}
    restored |= {kind.__name__: kind for kind in BUILT_IN} | {"NINF": -numpy.inf}
    names.update({name: value for name, value in restored.items() if name not in names})
    if int(numpy.__version__.partition(".")[0]) >= 2:
        # Bots look for patterns in `str(list(row))`, which now reads `[np.int64(1), ...]`.
        numpy.set_printoptions(legacy="1.25")


class NumPy:
    """Restores the names once NumPy is imported, which takes too long to do for every bot."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if name != "numpy":
            return None
        sys.meta_path.remove(self)
        spec = importlib.util.find_spec(name)
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_restore(module: ModuleType) -> None:
                load(module)
                restore(module)

            vars(spec.loader)["exec_module"] = load_and_restore
        return spec


def install() -> None:
    # A library's own threads would compete with the other bots, and cannot be forked.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    sys.meta_path.insert(0, NumPy())
    vars(time).setdefault("clock", time.perf_counter)
    for name in ("Callable", "Hashable", "Iterable", "Mapping", "MutableMapping", "Sequence"):
        vars(collections).setdefault(name, getattr(collections.abc, name))
