"""Another name for `connect4_rs.gymnasium`."""

from connect4_rs.gymnasium import *
from connect4_rs.gymnasium import __all__ as __all__
