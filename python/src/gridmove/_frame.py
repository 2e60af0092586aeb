"""Where a map lies in the world."""

from __future__ import annotations

import math
import numbers
from typing import NamedTuple, TypeAlias

from . import _native
from ._errors import BadInputError, brief
from ._places import Shape

Length: TypeAlias = float | str  # cells, or metres as "0.25m"

LAYOUTS = ("square", "odd-rows", "even-rows", "odd-columns", "even-columns")


class Frame(NamedTuple):
    """A gm_frame, and how the map lies in it. A resolution of 0 is none."""

    resolution: float
    origin_x: float
    origin_y: float
    width: int
    height: int
    layers: int = 0  # 0 if its arrays have no axis for them
    y_down: bool = False
    layout: int = 0

    @property
    def shape(self) -> Shape:
        """(rows, columns), or (layers, rows, columns)."""
        return (self.layers, self.height, self.width) if self.layers else (self.height, self.width)

    def cells(self, length: Length, name: str) -> float:
        """A length in cells."""
        if isinstance(length, numbers.Real) and length >= 0:
            return float(length)
        if isinstance(length, str) and length.endswith("m"):
            try:
                metres = float(length[:-1])
            except ValueError:
                metres = math.nan
            if metres >= 0:
                self.need_resolution()
                # Rounded, so that 0.15m is three cells of 0.05m and not a hair less.
                return round(metres / self.resolution, 9)
        raise BadInputError(f"{name} is 0 or more cells, or metres as '0.5m', not {brief(length)}")

    def metres(self, x: int, y: int) -> tuple[float, float]:
        """The centre of a cell."""
        self.need_resolution()
        return _native.frame_point(self, x, y)

    def need_resolution(self) -> None:
        """Raises unless the map has metres."""
        if not self.resolution:
            raise BadInputError("the map has no metres: make it with resolution=...")


def read_resolution(resolution: float | None) -> float:
    """The metres in a cell as the library takes them."""
    if resolution is None:
        return 0.0
    if not hasattr(resolution, "__float__"):
        raise TypeError(f"a resolution is one number, in metres, not {brief(resolution)}")
    if not 0 < resolution < math.inf:
        raise BadInputError(f"a resolution is the metres in a cell, above 0, not {resolution}")
    return float(resolution)


def make_frame(shape: Shape, resolution: float | None, origin: tuple[float, float]) -> Frame:
    """The frame of a map that came from an array."""
    x, y = origin
    if not (math.isfinite(x) and math.isfinite(y)):
        raise BadInputError(f"an origin is (x, y) in metres, not {brief(origin)}")
    layers = shape[0] if len(shape) == 3 else 0
    return Frame(read_resolution(resolution), float(x), float(y), shape[-1], shape[-2], layers)
