"""Another name for `connect4_rs`, with the very same objects."""

import sys as _sys

from connect4_rs import *
from connect4_rs import __all__ as __all__

# Pickles from before the package had two names look for its private modules under this one.
_sys.modules.update(
    (name.replace("connect4_rs", __name__), module)
    for name, module in _sys.modules.copy().items()
    if name.startswith("connect4_rs._")
)
