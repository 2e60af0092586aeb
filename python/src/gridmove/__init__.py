"""The exact cheapest plan for any piece on a grid. Places are (row, column).

>>> gridmove.solve([".X.", ".X.", "..."], (0, 0), (0, 2), "rook")
<Plan found: cost 3 in 3 moves>
"""

from . import _native
from ._batch import Batch
from ._errors import (
    BadInputError,
    BusyError,
    CancelledError,
    Error,
    IllegalPlanError,
    InputWarning,
    TooLargeError,
)
from ._field import Field, FieldArrays
from ._grids import WALL, Kind
from ._map import Map
from ._picture import Picture
from ._piece import Counter, Piece
from ._places import Place
from ._plan import Move, Plan
from ._planner import Moves, Planner, Traps
from ._search import Search
from ._shortcuts import judge_blocks, judge_castle, solve
from ._stack import MapStack
from ._units import Units

__version__ = _native.VERSION
PIECES = tuple(_native.PIECES)
"""The names of the built-in pieces."""
FORMATS = tuple(_native.FORMATS)
"""The names of the map formats that this build reads."""

__all__ = [
    "FORMATS",
    "PIECES",
    "WALL",
    "BadInputError",
    "Batch",
    "BusyError",
    "CancelledError",
    "Counter",
    "Error",
    "Field",
    "FieldArrays",
    "IllegalPlanError",
    "InputWarning",
    "Kind",
    "Map",
    "MapStack",
    "Move",
    "Moves",
    "Picture",
    "Piece",
    "Place",
    "Plan",
    "Planner",
    "Search",
    "TooLargeError",
    "Traps",
    "Units",
    "judge_blocks",
    "judge_castle",
    "solve",
]
