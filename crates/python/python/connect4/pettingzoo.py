"""Another name for `connect4_rs.pettingzoo`."""

from connect4_rs.pettingzoo import *
from connect4_rs.pettingzoo import __all__ as __all__
