"""Places as Python has them, (row, column), to and from the library's packed x and y.

A map with layers has a shape of three numbers, and its places may have the layer first.
"""

from __future__ import annotations

import numbers
import operator
import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import BadInputError, brief

Cell: TypeAlias = tuple[int, ...]
Shape: TypeAlias = tuple[int, ...]
Rect: TypeAlias = tuple[int, int, int, int]  # x, y, width, height
Index: TypeAlias = tuple[NDArray[np.intp], ...]
Area: TypeAlias = tuple[int | slice, ...]
PlaceLike: TypeAlias = (
    Sequence[int | np.integer[Any] | str | float | None] | NDArray[np.integer[Any]]
)
Places: TypeAlias = PlaceLike | Iterable[PlaceLike] | NDArray[np.bool_]
FindPose: TypeAlias = Callable[[Any], int]

BARE = -1
EVERY_LAYER = -1
PLACE = struct.Struct("3i")
_CELL = struct.Struct("2i")
_LAYER = struct.Struct("i")
_FAR = 1 << 30


class _Placement(NamedTuple):
    row: int
    column: int
    pose: str | None = None


class Place(_Placement):
    """A position and the name of a pose. It unpacks as (row, column, pose).

    It also has a `layer` on a map with layers, and `counters` for a piece that has any. Given as a
    start, it brings both.
    """

    layer: int | None = None
    counters: Mapping[str, int] = MappingProxyType({})

    def __new__(
        cls,
        row: int,
        column: int,
        pose: str | None = None,
        *,
        layer: int | None = None,
        counters: Mapping[str, int] | None = None,
    ) -> Self:
        place = tuple.__new__(cls, (row, column, pose))
        if layer is not None:
            place.layer = layer
        if counters:
            place.counters = dict(counters)
        return place

    @property
    def cell(self) -> Cell:
        """(row, column), or (layer, row, column), to index an array with."""
        return self[:2] if self.layer is None else (self.layer, *self[:2])

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | vars(self) | changes)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Place) and vars(self) != vars(other):
            return False
        return tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return tuple.__hash__(self)

    def __repr__(self) -> str:
        parts = self._asdict() | vars(self)
        return f"Place({', '.join(f'{name}={value!r}' for name, value in parts.items())})"


def _outside(role: str, cell: Iterable[int], shape: Shape) -> BadInputError:
    return BadInputError(
        f"the {role} {tuple(map(int, cell))} is outside the map, whose shape is {shape}"
    )


def read_layer(layer: int, shape: Shape) -> int:
    """Checks the number of a layer."""
    count = shape[0] if len(shape) == 3 else 1
    if not 0 <= operator.index(layer) < count:
        raise BadInputError(f"there is no layer {layer}: the map has {count}, counted from 0")
    return operator.index(layer)


def read_place(place: Any, shape: Shape, role: str, far: bool = False) -> tuple[int, int, int, Any]:
    """Checks a place, and gives its x, its y, its layer or EVERY_LAYER, and its pose or None.

    With `far` it may lie off the map.
    """
    if type(place) is tuple and len(place) == 2:  # the usual place, without the checks below
        row, column = place
        if type(row) is type(column) is int and 0 <= row < shape[-2] and 0 <= column < shape[-1]:
            return column, row, EVERY_LAYER, None
    layer, parts = getattr(place, "layer", None), place
    try:
        if len(shape) == 3 and len(place) > 2 and isinstance(place[2], numbers.Integral):
            layer, *parts = place
        row, column, pose = parts if len(parts) == 3 else (*parts, None)
        row, column = operator.index(row), operator.index(column)
    except (TypeError, ValueError, KeyError):
        cell = "layer, row, column" if len(shape) == 3 else "row, column"
        raise TypeError(
            f"a {role} is ({cell}) in whole numbers, or ({cell}, pose), not {brief(place)}"
        ) from None
    if not (0 <= row < shape[-2] and 0 <= column < shape[-1]) and not (
        far and max(abs(row), abs(column)) < _FAR
    ):
        raise _outside(role, (row, column) if layer is None else (layer, row, column), shape)
    return column, row, EVERY_LAYER if layer is None else read_layer(layer, shape), pose


def _pack_array(
    array: NDArray[Any], shape: Shape, role: str, posed: bool, far: bool
) -> tuple[bytes, bytes]:
    if array.dtype == np.bool_:
        if array.shape not in (shape, shape[-2:]):
            raise BadInputError(f"a mask of {role}s has the shape {array.shape}, not {shape}")
        array = np.argwhere(array)
    if array.size == 0:
        return b"", b""
    if array.dtype.kind not in "iu":
        raise TypeError(f"a {role} is (row, column) in whole numbers, not in {array.dtype}")
    if array.ndim != 2 or array.shape[1] not in (2, len(shape)):
        raise BadInputError(
            f"an array of {role}s needs the shape (n, {len(shape)}), not {array.shape}"
        )
    outside = (array < 0) | (array >= shape[-array.shape[1] :])
    if far:
        outside[:, -2:] = np.abs(array[:, -2:], dtype=np.float64) >= _FAR
    if outside.any():
        index = int(outside.any(axis=1).argmax())
        raise _outside(f"{role} at index {index}", array[index], shape)
    packed = np.full((len(array), 3 if posed else 2), BARE, np.int32)
    packed[:, :2] = array[:, :-3:-1]
    return packed.tobytes(), array[:, :-2].astype(np.int32).tobytes()


def is_one_place(places: Any) -> bool:
    """Tells (row, column) from a collection of places."""
    if isinstance(places, (tuple, list)):
        return bool(places) and not isinstance(places[0], (tuple, list, np.ndarray))
    if isinstance(places, np.ndarray):
        return places.ndim < 2 and places.size > 0
    return isinstance(places, str) or not isinstance(places, Iterable)


def pack(
    places: Any, shape: Shape, role: str, find_pose: FindPose | None = None, far: bool = False
) -> tuple[bytes, bytes]:
    """One place or many as gm_place structs, or without `find_pose` as gm_cell structs.

    The second item has the layer of each, or is empty if none has one.
    """
    if places is None:
        return b"", b""
    if is_one_place(places):
        x, y, layer, pose = read_place(places, shape, role, far)
        packed = PLACE.pack(x, y, find_pose(pose)) if find_pose else _CELL.pack(x, y)
        return packed, b"" if layer == EVERY_LAYER else _LAYER.pack(layer)
    if isinstance(places, np.ndarray):
        return _pack_array(places, shape, role, find_pose is not None, far)
    if isinstance(places, tuple) and [type(part) for part in places] == [np.ndarray] * len(shape):
        raise TypeError(
            f"a {'pair' if len(shape) == 2 else 'tuple'} of arrays could be {role}s, or their rows "
            "and columns: pass a list of places, or np.transpose((rows, columns))"
        )
    read = [read_place(place, shape, role, far) for place in places]
    layers = b""
    if len(shape) == 3:
        lacking = 0 if role == "start" else EVERY_LAYER
        layers = b"".join([_LAYER.pack(max(layer, lacking)) for _, _, layer, _ in read])
    if find_pose:
        return b"".join([PLACE.pack(x, y, find_pose(pose)) for x, y, _, pose in read]), layers
    return b"".join([_CELL.pack(x, y) for x, y, _, _ in read]), layers


def make_cell(x: int, y: int, layer: int, shape: Shape) -> Cell:
    """(row, column), after the layer if it has one."""
    return (y, x) if len(shape) == 2 or layer == EVERY_LAYER else (layer, y, x)


def unpack_cells(packed: bytes, layers: bytes = b"", shape: Shape = (0, 0)) -> list[Cell]:
    """The cell of each gm_cell struct."""
    if len(shape) == 2:
        return [(y, x) for x, y in _CELL.iter_unpack(packed)]
    pairs = zip(_CELL.iter_unpack(packed), _LAYER.iter_unpack(layers), strict=True)
    return [make_cell(x, y, layer, shape) for (x, y), (layer,) in pairs]


def _span(part: int | slice, length: int, axis: str) -> range:
    if isinstance(part, slice):
        start, stop, step = part.indices(length)
        if step != 1:
            raise BadInputError(f"an area's {axis}s must be side by side, not {step} apart")
        return range(start, stop)
    if not 0 <= operator.index(part) < length:
        raise BadInputError(f"{axis} {part} is outside the map, which has {length} {axis}s")
    return range(part, operator.index(part) + 1)


def read_area(area: Area, shape: Shape) -> tuple[Rect, range]:
    """The rectangle and the layers of a cell whose parts may be slices, as np.s_[2:5, 3] gives."""
    parts = area.cell if isinstance(area, Place) else area
    try:
        *first, rows, columns = parts
        (layers,) = first if first and len(shape) == 3 else (slice(None), *first)
    except (TypeError, ValueError):
        raise TypeError(
            f"an area is (row, column), or slices such as np.s_[2:5, 0:3], not {brief(area)}"
        ) from None
    ys, xs = _span(rows, shape[-2], "row"), _span(columns, shape[-1], "column")
    zs = _span(layers, shape[0] if len(shape) == 3 else 1, "layer")
    return (xs.start, ys.start, len(xs), len(ys)), zs
