"""Places as Python has them, (row, column), to and from the library's packed x and y."""

from __future__ import annotations

import operator
import struct
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import BadInputError, brief

Cell: TypeAlias = tuple[int, int]
Shape: TypeAlias = tuple[int, int]
Rect: TypeAlias = tuple[int, int, int, int]  # x, y, width, height
Index: TypeAlias = tuple[NDArray[np.intp], NDArray[np.intp]]
Area: TypeAlias = tuple[int | slice, int | slice]
PlaceLike: TypeAlias = Sequence[int | np.integer[Any] | str | None] | NDArray[np.integer[Any]]
Places: TypeAlias = PlaceLike | Iterable[PlaceLike] | NDArray[np.bool_]
FindPose: TypeAlias = Callable[[str | None], int]

BARE = -1
PLACE = struct.Struct("3i")
_CELL = struct.Struct("2i")


class Place(NamedTuple):
    """A position and the name of a pose."""

    row: int
    column: int
    pose: str | None = None

    @property
    def cell(self) -> Cell:
        """(row, column), to index an array with."""
        return self.row, self.column


def _outside(role: str, row: int, column: int, shape: Shape) -> BadInputError:
    return BadInputError(
        f"the {role} ({row}, {column}) is outside the map, whose shape is ({shape[0]}, {shape[1]})"
    )


def read_place(place: Any, shape: Shape, role: str) -> tuple[int, int, Any]:
    """Checks a place, and gives its x, its y and its pose's name or None."""
    try:
        row, column, pose = place if len(place) == 3 else (*place, None)
        row, column = operator.index(row), operator.index(column)
    except (TypeError, ValueError):
        raise TypeError(
            f"a {role} is (row, column) in whole numbers, or (row, column, pose), "
            f"not {brief(place)}"
        ) from None
    if not (0 <= row < shape[0] and 0 <= column < shape[1]):
        raise _outside(role, row, column, shape)
    return column, row, pose


def _pack_array(array: NDArray[Any], shape: Shape, role: str, posed: bool) -> bytes:
    if array.dtype == np.bool_:
        if array.shape != shape:
            raise BadInputError(f"a mask of {role}s has the shape {array.shape}, not {shape}")
        array = np.argwhere(array)
    if array.size == 0:
        return b""
    if array.dtype.kind not in "iu":
        raise TypeError(f"a {role} is (row, column) in whole numbers, not in {array.dtype}")
    if array.ndim != 2 or array.shape[1] != 2:
        raise BadInputError(f"an array of {role}s needs the shape (n, 2), not {array.shape}")
    outside = ((array < 0) | (array >= shape)).any(axis=1)
    if outside.any():
        index = int(outside.argmax())
        raise _outside(f"{role} at index {index}", array[index, 0], array[index, 1], shape)
    packed = np.full((len(array), 3 if posed else 2), BARE, np.int32)
    packed[:, :2] = array[:, ::-1]
    return packed.tobytes()


def is_one_place(places: Any) -> bool:
    """Tells (row, column) from a collection of places."""
    if isinstance(places, np.ndarray):
        return places.ndim < 2 and places.size > 0
    if isinstance(places, (tuple, list)):
        return bool(places) and not isinstance(places[0], (tuple, list, np.ndarray))
    return isinstance(places, str) or not isinstance(places, Iterable)


def pack(places: Any, shape: Shape, role: str, find_pose: FindPose | None = None) -> bytes:
    """One place or many as gm_place structs, or without `find_pose` as gm_cell structs."""
    if places is None:
        return b""
    if is_one_place(places):
        x, y, pose = read_place(places, shape, role)
        return PLACE.pack(x, y, find_pose(pose)) if find_pose else _CELL.pack(x, y)
    if isinstance(places, np.ndarray):
        return _pack_array(places, shape, role, find_pose is not None)
    if isinstance(places, tuple) and [type(part) for part in places] == [np.ndarray] * 2:
        raise TypeError(
            f"a pair of arrays could be two {role}s, or their rows and columns: "
            "pass a list of places, or np.transpose((rows, columns))"
        )
    read = [read_place(place, shape, role) for place in places]
    if find_pose:
        return b"".join([PLACE.pack(x, y, find_pose(pose)) for x, y, pose in read])
    return b"".join([_CELL.pack(x, y) for x, y, _ in read])


def unpack_cells(packed: bytes) -> list[Cell]:
    """(row, column) for each gm_cell struct."""
    return [(y, x) for x, y in _CELL.iter_unpack(packed)]


def _span(part: int | slice, length: int, axis: str) -> tuple[int, int]:
    if isinstance(part, slice):
        start, stop, step = part.indices(length)
        if step != 1:
            raise BadInputError(f"an area's {axis}s must be side by side, not {step} apart")
        return start, max(0, stop - start)
    if not 0 <= operator.index(part) < length:
        raise BadInputError(f"{axis} {part} is outside the map, which has {length} {axis}s")
    return operator.index(part), 1


def read_area(area: Area, shape: Shape) -> Rect:
    """The rectangle of (row, column), where either may be a slice, as np.s_[2:5, 3] gives."""
    try:
        rows, columns = area
    except (TypeError, ValueError):
        raise TypeError(
            f"an area is (row, column), or slices such as np.s_[2:5, 0:3], not {brief(area)}"
        ) from None
    y, height = _span(rows, shape[0], "row")
    x, width = _span(columns, shape[1], "column")
    return x, y, width, height
