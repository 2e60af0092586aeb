"""Where a map lies in the world."""

from __future__ import annotations

import math
from typing import NamedTuple

from . import _native
from ._errors import BadInputError, brief
from ._places import Shape


class Frame(NamedTuple):
    """A gm_frame. A resolution of 0 is none."""

    resolution: float
    origin_x: float
    origin_y: float
    width: int
    height: int

    @property
    def shape(self) -> Shape:
        """(rows, columns)."""
        return self.height, self.width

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
    if not 0 < resolution < math.inf:
        raise BadInputError(f"a resolution is the metres in a cell, above 0, not {resolution}")
    return float(resolution)


def make_frame(shape: Shape, resolution: float | None, origin: tuple[float, float]) -> Frame:
    """The frame of a map that came from an array."""
    x, y = origin
    if not (math.isfinite(x) and math.isfinite(y)):
        raise BadInputError(f"an origin is (x, y) in metres, not {brief(origin)}")
    return Frame(read_resolution(resolution), float(x), float(y), shape[1], shape[0])
