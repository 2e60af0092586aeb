"""All that a map holds, as plain values that pickle and make the same map again."""

from __future__ import annotations

import struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._grids import WALL, PackedKind
from ._places import Rect

FENCE = struct.Struct("4i")
LINK = struct.Struct("4id")


class Cells(NamedTuple):
    """The cells of a rectangle. If it has more kinds than a byte can number, `costs` prices it."""

    area: Rect
    kinds: tuple[PackedKind, ...]
    labels: NDArray[np.uint8] | NDArray[np.uint16]
    costs: NDArray[np.float64] | None


class State(NamedTuple):
    """A whole map: its cells, the patches to lay over them in order, its fences and its links."""

    cells: Cells
    patches: tuple[Cells, ...]
    fences: bytes
    links: bytes


def read_cells(map: _native.MapHandle, area: Rect) -> Cells:
    """Copies cells out of a map."""
    read = _native.map_cells(map, area, False) or _native.map_cells(map, area, True)
    assert read, "a map has at most MAX_KINDS kinds besides its plain costs"
    kinds, packed, costs = read
    shape = area[3], area[2]
    labels = np.frombuffer(packed, np.uint16).reshape(shape)
    if costs:
        return Cells(area, tuple(kinds), labels, np.frombuffer(costs).reshape(shape))
    return Cells(area, tuple(kinds), labels.astype(np.uint8), None)


def cell_costs(cells: Cells) -> NDArray[np.float64]:
    """A new array of the costs, with WALL for the walls."""
    if cells.costs is not None:
        return np.where(cells.costs == 0, WALL, cells.costs)
    return np.array([cost or WALL for _, cost, _ in cells.kinds])[cells.labels]


def _paint(map: _native.MapHandle, cells: Cells, chosen: NDArray[np.bool_]) -> None:
    for row, column in np.argwhere(chosen).tolist():
        symbol, cost, arrow = cells.kinds[cells.labels[row, column]]
        if cells.costs is not None:
            cost = cells.costs[row, column]
        area = cells.area[0] + column, cells.area[1] + row, 1, 1
        _native.map_set_cells(map, area, (symbol, cost, arrow))


def build(state: State) -> _native.MapHandle:
    """Makes the map that a state describes."""
    cells = state.cells
    size = cells.area[2:]
    if cells.costs is None:
        map = _native.map_new(("kinds", cells.labels.tobytes(), 1, *size, cells.kinds))
    else:
        map = _native.map_new(("costs", cells.costs.tobytes(), 1, *size, ()))
        named = np.array([bool(symbol or arrow) for symbol, _, arrow in cells.kinds])
        _paint(map, cells, named[cells.labels])
    for patch in state.patches:
        _paint(map, patch, np.ones(patch.labels.shape, np.bool_))
    for ax, ay, bx, by in FENCE.iter_unpack(state.fences):
        _native.map_set_fence(map, ax, ay, bx, by, True)
    for ax, ay, bx, by, cost in LINK.iter_unpack(state.links):
        _native.map_set_link(map, ax, ay, bx, by, cost, True)
    return map
