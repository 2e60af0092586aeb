"""All that a map holds, as plain values that pickle and make the same map again.

Pickles hold these tuples by position, so a new field goes at the end and has a default.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._grids import WALL, PackedKind
from ._places import EVERY_LAYER, Rect

Inflation: TypeAlias = tuple[float, float, float, float]  # radius, inscribed, decay, weight
Fence: TypeAlias = tuple[int, int, int, int, int]  # two cells and a layer
Link: TypeAlias = tuple[int, int, int, int, float, int, int]  # two cells, a cost and two layers

NO_INFLATION: Inflation = (0, 0, -1, 2)


class Patch(NamedTuple):
    """A gm_patch. Empty bytes are no array."""

    area: Rect
    layer: int
    kinds: tuple[PackedKind, ...] = ()
    cells: bytes = b""
    costs: bytes = b""
    heights: bytes = b""
    mask: bytes = b""
    spare_walls: bool = False
    keep_symbols: bool = False


class Cells(NamedTuple):
    """The cells of a rectangle. If it has more kinds than a byte can number, `costs` prices it."""

    area: Rect
    kinds: tuple[PackedKind, ...]
    labels: NDArray[np.uint8] | NDArray[np.uint16]
    costs: NDArray[np.float64] | None
    layer: int = 0
    heights: bytes = b""


class State(NamedTuple):
    """A whole map: its cells before inflation, and the patches to lay over them in order."""

    cells: Cells
    patches: tuple[Cells, ...]
    fences: bytes
    links: bytes
    fence_layers: bytes = b""
    link_layers: bytes = b""
    further_layers: tuple[Cells, ...] = ()
    wraps: bool = False
    inflation: Inflation = NO_INFLATION


def read_cells(map: _native.MapHandle, area: Rect, layer: int, heights: bytes = b"") -> Cells:
    """Copies cells out of a map."""
    read = _native.map_cells(map, area, layer, False) or _native.map_cells(map, area, layer, True)
    assert read, "a map has at most MAX_KINDS kinds besides its plain costs"
    kinds, packed, costs = read
    shape = area[3], area[2]
    labels = np.frombuffer(packed, np.uint16).reshape(shape)
    if costs:
        return Cells(
            area, tuple(kinds), labels, np.frombuffer(costs).reshape(shape), layer, heights
        )
    return Cells(area, tuple(kinds), labels.astype(np.uint8), None, layer, heights)


def cell_costs(cells: Cells) -> NDArray[np.float64]:
    """A new array of the costs, with WALL for the walls."""
    if cells.costs is not None:
        return np.where(cells.costs == 0, WALL, cells.costs)
    return np.array([cost or WALL for _, cost, _ in cells.kinds])[cells.labels]


def each_fence(fences: bytes, layers: bytes) -> Iterator[Fence]:
    """Without `layers`, each is in every layer."""
    numbers = memoryview(layers).cast("i")
    for index, (ax, ay, bx, by) in enumerate(struct.iter_unpack("4i", fences)):
        yield ax, ay, bx, by, numbers[index] if layers else EVERY_LAYER


def each_link(links: bytes, layers: bytes) -> Iterator[Link]:
    """Without `layers`, each is in every layer."""
    numbers = memoryview(layers).cast("i")
    for index, (ax, ay, bx, by, cost) in enumerate(struct.iter_unpack("4id", links)):
        az, bz = numbers[2 * index : 2 * index + 2] if layers else (EVERY_LAYER, EVERY_LAYER)
        yield ax, ay, bx, by, cost, az, bz


def _paint(map: _native.MapHandle, cells: Cells) -> None:
    patch = Patch(cells.area, cells.layer, heights=cells.heights)
    labels = cells.labels.astype(np.uint8, copy=False).tobytes()
    _native.map_paste(map, *patch._replace(kinds=cells.kinds, cells=labels))
    if cells.costs is not None:
        costs = cells.costs.tobytes()
        _native.map_paste(map, *Patch(cells.area, cells.layer, costs=costs, keep_symbols=True))


def _make_layer(cells: Cells) -> _native.MapHandle:
    size = cells.area[2:]
    if cells.costs is None:
        map = _native.map_new(("kinds", cells.labels.tobytes(), 1, *size, cells.kinds))
    else:
        map = _native.map_new(("costs", cells.costs.tobytes(), 1, *size, ()))
        if any(symbol or arrow for symbol, _, arrow in cells.kinds):
            _paint(map, cells._replace(layer=0, heights=b""))
    _native.map_paste(map, *Patch(cells.area, 0, heights=cells.heights))
    return map


def build_plain(state: State) -> _native.MapHandle:
    """Makes the map that a state describes, but for its inflation."""
    layers = tuple(_make_layer(cells) for cells in (state.cells, *state.further_layers))
    map = _native.map_stack(layers, state.wraps) if layers[1:] or state.wraps else layers[0]
    for patch in state.patches:
        _paint(map, patch)
    for fence in each_fence(state.fences, state.fence_layers):
        _native.map_set_fence(map, fence, True)
    for link in each_link(state.links, state.link_layers):
        _native.map_set_link(map, link, True)
    return map
