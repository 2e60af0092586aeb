"""Arrays of any order, stride and numeric type, as the packed cells that the extension reads."""

from __future__ import annotations

import math
import numbers
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import BadInputError, TooLargeError, brief, read_choice
from ._places import Shape

WALL = math.inf
Arrow: TypeAlias = Literal["north", "east", "south", "west"]
PackedKind: TypeAlias = tuple[bytes, float, int]
PackedGrids: TypeAlias = tuple[str, bytes, int, int, int, tuple[PackedKind, ...]]

_ARROW_CODES: dict[Arrow | None, int] = {None: 0, "north": 1, "east": 3, "south": 5, "west": 7}
_ARROWS = {code: arrow for arrow, code in _ARROW_CODES.items()}
_BYTES_AS_COSTS = tuple((b"", float(cost), 0) for cost in range(256))


class Kind(NamedTuple):
    """What a cell is: its cost or WALL, its name in pieces' terrain rules, and its one way."""

    cost: float
    symbol: str = ""
    arrow: Arrow | None = None


Meaning: TypeAlias = Literal["walls", "costs"] | Mapping[int, float | Kind]


def check_costmap(costmap: ArrayLike) -> ArrayLike:
    """Refuses what is not bytes: most likely an OccupancyGrid, whose numbers mean other things."""
    cells = as_numbers(costmap)
    if cells.dtype == np.uint8 or not cells.size:
        return cells
    is_signed_byte = cells.dtype == np.int8
    strays = cells[(cells < 0) | (cells > np.int16(255)) | (cells != np.floor(cells))]
    if is_signed_byte or strays.size:
        found = "int8" if is_signed_byte else strays[0]
        raise BadInputError(
            f"a Nav2 costmap has bytes from 0 to 255, not {found}; for an OccupancyGrid, which "
            "runs from -1 to 100, use walls, as in Map.from_walls((grid < 0) | (grid >= 65))"
        )
    return cells


def costmap_legend(unknown: str) -> dict[int, Kind]:
    """What each byte of a Nav2 costmap is."""
    kinds = _native.costmap_kinds(read_choice(unknown, "unknown", ("wall", "free")))
    return dict(enumerate(map(unpack_kind, kinds)))


def read_heights(heights: ArrayLike) -> NDArray[np.float64]:
    """Heights in any shape."""
    array = as_numbers(heights).astype(np.float64)
    bad = ~(np.abs(array) <= _native.MAX_COST)
    if bad.any():
        cell = tuple(map(int, np.unravel_index(bad.argmax(), bad.shape)))
        raise BadInputError(
            f"the height{f' at {cell}' if cell else ''} is {array[cell]}, not a number within 1e15 "
            "of 0: where there is no data, give a wall and any height"
        )
    return array


def read_cost(cost: object) -> float:
    """Refuses True and False, which could mean a wall or its opposite."""
    if isinstance(cost, bool) or not isinstance(cost, numbers.Real):
        raise TypeError(f"a cost is a number or gridmove.WALL, not {brief(cost)}")
    return float(cost)


def pack_kind(kind: Kind) -> PackedKind:
    """A kind as the extension takes it."""
    if kind.arrow not in _ARROW_CODES:
        raise BadInputError(
            f"an arrow is 'north', 'east', 'south' or 'west', not {brief(kind.arrow)}"
        )
    symbol = str.encode(kind.symbol, errors="surrogateescape")
    return symbol, read_cost(kind.cost), _ARROW_CODES[kind.arrow]


def unpack_kind(kind: PackedKind) -> Kind:
    """The inverse of pack_kind."""
    symbol, cost, arrow = kind
    return Kind(cost or WALL, symbol.decode(errors="surrogateescape"), _ARROWS[arrow])


def as_numbers(cells: ArrayLike) -> NDArray[Any]:
    """An array of real numbers or booleans, in any shape."""
    if isinstance(cells, np.ma.MaskedArray) and cells.mask.any():
        raise BadInputError("masked cells have no meaning here: say what they are with .filled()")
    try:
        array = np.asarray(cells)
    except ValueError:
        raise BadInputError("the rows differ in length") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"cells must be real numbers or booleans, not {array.dtype}")
    return array


def _as_array(cells: ArrayLike, third_axis: str) -> NDArray[Any]:
    array = as_numbers(cells)
    is_stack = third_axis == "map"
    axes = (3,) if is_stack else (2, 3)
    if array.ndim not in axes or 0 in array.shape[1 if is_stack else 0 :]:
        wanted = (
            "(maps, rows, columns)" if is_stack else "(rows, columns) or (layers, rows, columns)"
        )
        raise BadInputError(f"cells need the shape {wanted}, at least 1x1, not {array.shape}")
    rows, columns = array.shape[-2:]
    size = rows * columns if is_stack else array.size
    if max(rows, columns) > _native.MAX_SIDE or size > _native.MAX_CELLS:
        sides = "x".join(map(str, array.shape[1 if is_stack else 0 :]))
        raise TooLargeError(
            f"a map of {sides} passes the limit of {_native.MAX_SIDE} a side "
            f"and {_native.MAX_CELLS} cells"
        )
    return array


class Grids:
    """The cells of one map, perhaps in layers, or of a stack of maps."""

    def __init__(
        self,
        cells: ArrayLike,
        meaning: Meaning,
        third_axis: Literal["layer", "map"] = "layer",
    ) -> None:
        array = _as_array(cells, third_axis)
        self.array = array if array.ndim == 3 else array[np.newaxis]
        self._is_stack = third_axis == "map"
        self.shape: Shape = array.shape[1:] if self._is_stack else array.shape
        self._meaning = meaning if isinstance(meaning, str) else "kinds"
        legend = {} if isinstance(meaning, str) else _read_legend(meaning)
        self._values = np.array(list(legend), np.int64)
        self._kinds = tuple(legend.values())

    def pack(self, start: int = 0, stop: int = 1) -> PackedGrids:
        """A private copy of some of the maps, which no other thread can change."""
        cells = self.array[start:stop]
        form, kinds = self._meaning, self._kinds
        if form == "walls":
            if cells.dtype.kind == "f":
                self._refuse(np.isnan(cells), start, "which is neither 0 nor a wall")
            cells = cells if cells.itemsize == 1 else cells != 0
        elif form == "kinds":
            cells = self._label(cells, start)
        elif self._costs_fit_bytes(cells, start):
            form, kinds, cells = "kinds", _BYTES_AS_COSTS, cells.astype(np.uint8, copy=False)
        else:
            cells = cells.astype(np.float64, copy=False)
        return form, cells.tobytes(), len(cells), self.shape[-1], self.shape[-2], kinds

    def _costs_fit_bytes(self, cells: NDArray[Any], start: int) -> bool:
        if cells.dtype.kind in "if" and not cells.min() >= 0:
            self._refuse(~(cells >= 0), start, "but a cost is above 0, or 0 or inf for a wall")
        if cells.itemsize == 1 or (highest := cells.max()) < 256:
            return cells.dtype.kind != "f"
        if float(highest) > _native.MAX_COST:
            too_dear = np.isfinite(cells) & (cells > np.float64(_native.MAX_COST))
            self._refuse(too_dear, start, f"over the limit of {_native.MAX_COST:g}", TooLargeError)
        return False

    def _label(self, cells: NDArray[Any], start: int) -> NDArray[np.uint8]:
        if cells.dtype == np.uint8 and np.array_equal(self._values, np.arange(256)):
            return cells
        labels = np.searchsorted(self._values, cells).clip(max=len(self._values) - 1)
        self._refuse(self._values[labels] != cells, start, "which the legend lacks")
        return labels.astype(np.uint8)

    def _refuse(
        self,
        bad: NDArray[np.bool_],
        start: int,
        reason: str,
        error: type[Exception] = BadInputError,
    ) -> None:
        if bad.any():
            number, row, column = np.unravel_index(bad.argmax(), bad.shape)
            value = self.array[start + number, row, column]
            which = f" of map {start + number}" if self._is_stack else ""
            layer = f"{start + number}, " if len(self.shape) == 3 else ""
            raise error(f"the cell ({layer}{row}, {column}){which} is {value}, {reason}")


def _read_legend(legend: Mapping[int, float | Kind]) -> dict[int, PackedKind]:
    if not all(isinstance(value, numbers.Integral) for value in legend):
        raise TypeError("a legend's keys must be whole numbers, as the cells hold them")
    if not 0 < len(legend) <= _native.MAX_KINDS:
        raise BadInputError(f"a legend has 1 to {_native.MAX_KINDS} kinds, not {len(legend)}")
    return {
        value: pack_kind(kind if isinstance(kind, Kind) else Kind(kind, str(int(value))))
        for value, kind in sorted(legend.items())
    }
