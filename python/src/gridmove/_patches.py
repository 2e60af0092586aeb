"""Windows of cells and heights, from arrays to the patches that the extension pastes."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import BadInputError
from ._grids import Grids, Meaning, PackedKind, as_numbers, read_heights
from ._places import EVERY_LAYER, Area, Place, Shape, read_area
from ._state import Patch

_FREE_AND_WALL = ((b".", 1.0, 0), (b"#", 0.0, 0))


class Window(NamedTuple):
    """What an edit writes. Each array has the type that the library reads, and any shape."""

    kinds: tuple[PackedKind, ...] = ()
    cells: NDArray[np.uint8] | None = None
    costs: NDArray[np.float64] | None = None
    heights: NDArray[np.float64] | None = None
    mask: NDArray[np.bool_] | None = None


def _under(mask: NDArray[np.bool_] | None, values: ArrayLike, filler: int) -> NDArray[Any]:
    """Outside the mask, where there is often no data, any value will do."""
    array = as_numbers(values)
    return (
        np.where(mask, array, filler) if mask is not None and mask.shape == array.shape else array
    )


def read_window(
    cells: ArrayLike | None, meaning: Meaning, heights: ArrayLike | None, mask: ArrayLike | None
) -> Window:
    """Checks the arrays of a paste."""
    chosen = None if mask is None else as_numbers(mask) != 0
    window = Window(mask=chosen)
    if heights is not None:
        window = window._replace(heights=read_heights(_under(chosen, heights, 0)))
    if cells is None:
        return window
    array = _under(chosen, cells, 0 if isinstance(meaning, str) else next(iter(meaning), 0))
    if array.size == 0:
        return window._replace(costs=np.empty(array.shape))
    grids = Grids(np.atleast_2d(array), meaning)
    form, packed, _, _, _, kinds = grids.pack(0, len(grids.array))
    if form == "costs":
        return window._replace(costs=np.frombuffer(packed).reshape(array.shape))
    labels = np.frombuffer(packed, np.uint8).reshape(array.shape)
    if form == "walls":
        return window._replace(kinds=_FREE_AND_WALL, cells=np.asarray(labels.clip(max=1)))
    return window._replace(kinds=kinds, cells=labels)


def _from_corner(area: Area, size: Shape, shape: Shape) -> Area:
    """A cell stands for the top left of the arrays; any other area is itself."""
    corner: Any = area.cell if isinstance(area, Place) else area
    if len(size) < 2 or not all(hasattr(part, "__index__") for part in corner):
        return area
    read_area(corner, shape)
    lengths = (1, *size)[-len(corner) :]
    if any(a + b > c for a, b, c in zip(corner, lengths, shape[-len(corner) :], strict=True)):
        raise BadInputError(
            f"a window of the shape {size} at {tuple(map(int, corner))} runs off the map, whose "
            f"shape is {shape}"
        )
    return tuple(slice(at, at + length) for at, length in zip(corner, lengths, strict=True))


def make_patches(
    window: Window, area: Area | None, shape: Shape, spare_walls: bool, keep_symbols: bool
) -> list[Patch]:
    """One patch for each layer of the area, or one for all if they are alike."""
    arrays = window.cells, window.costs, window.heights, window.mask
    sizes = [array.shape for array in arrays if array is not None]
    if area is not None and not sizes and len(shape) == 2:  # the commonest edit needs none of this
        rect = read_area(area, shape)[0]
        patch = Patch(
            rect, EVERY_LAYER, window.kinds, spare_walls=spare_walls, keep_symbols=keep_symbols
        )
        return [patch] if rect[2] and rect[3] else []
    size = max(sizes, key=len, default=())
    rect, layers = read_area(
        np.s_[:, :] if area is None else _from_corner(area, size, shape), shape
    )
    whole = len(layers), rect[3], rect[2]
    for given in sizes:
        # A column or a row of the area may come as a plain list.
        if given not in ((), whole, whole[1:]) and not (
            1 in whole[1:] and given == (rect[2] * rect[3],)
        ):
            wanted = whole if len(given) == len(shape) == 3 else whole[1:]
            raise BadInputError(f"an array for this area needs the shape {wanted}, not {given}")
    if 0 in whole:
        return []

    def packed(array: NDArray[Any] | None, index: int) -> bytes:
        if array is None:
            return b""
        if array.ndim == 0:
            return np.broadcast_to(array, whole[1:]).tobytes()
        return (array[index] if array.ndim == 3 else array).tobytes()

    is_alike = len(size) < 3 and len(layers) == (shape[0] if len(shape) == 3 else 1)
    patches = []
    for index, layer in enumerate([EVERY_LAYER] if is_alike else layers):
        cells, costs, heights, mask = (packed(array, index) for array in arrays)
        patches.append(
            Patch(rect, layer, window.kinds, cells, costs, heights, mask, spare_walls, keep_symbols)
        )
    return patches
