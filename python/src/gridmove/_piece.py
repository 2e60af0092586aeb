"""Pieces."""

from __future__ import annotations

import functools
import json
import math
import operator
import os
import pathlib
import struct
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._errors import BadInputError, brief, check_keywords, name_source, warn
from ._frame import LAYOUTS, Frame, read_resolution
from ._grids import as_numbers
from ._picture import Path, Picture, Scene
from ._places import BARE, Cell, Place, unpack_cells

if TYPE_CHECKING:
    from ._map import Map

_MOST_YAW = 4 * math.pi  # more is surely meant as degrees
_NEAR_DEGREES = 5


class Counter(NamedTuple):
    """The range of a whole number that a piece carries, and its starting value."""

    min: int
    max: int
    start: int


class LatticeOptions(TypedDict, total=False):
    """The keywords of Piece.load and Piece.parse."""

    map: Map | None
    """The map that it is for, which gives the resolution, and an SBPL environment its speeds."""
    resolution: float | None
    """The metres in a cell."""
    footprint: str | ArrayLike | None
    """A body: "1.2x0.8m", "round:0.6m", or a polygon's corners as (x, y) in metres."""
    reverse: bool
    """With False, the primitives of a Nav2 lattice are not also driven backward."""


def _resolution(map: Map | None, resolution: float | None) -> float:
    if map is not None and not hasattr(map, "_history"):
        raise TypeError(f"expected a Map, not {brief(map)}")
    return read_resolution(map.resolution if map is not None and resolution is None else resolution)


def _environment(map: Map | None) -> str | None:
    """An SBPL environment of one cell with the map's settings: all that a lattice reads of it."""
    if map is None or not map._settings:
        return None
    return (
        "discretization(cells): 1 1\n"
        "obsthresh: {obstacle_threshold:.0f}\n"
        "cost_inscribed_thresh: {inscribed_threshold:.0f}\n"
        "cost_possibly_circumscribed_thresh: 0\n"
        "cellsize(meters): {resolution!r}\n"
        "nominalvel(mpersecs): {speed!r}\n"
        "timetoturn45degsinplace(secs): {turn_time!r}\n"
        "start(meters,rads): 0 0 0\n"
        "end(meters,rads): 0 0 0\n"
        "environment:\n0\n"
    ).format(resolution=map.resolution, **dict(map._settings))


def _suiting(name: str, layout: int) -> str:
    return f"hex:{LAYOUTS[layout]}" if layout > 1 and name == "hex" else name


class Piece:
    """Some poses, some moves and their rules. A piece never changes.

    `Piece(name)` makes one of gridmove.PIECES, perhaps with parameters, as "rook:limit=3", or a
    vehicle, as "vehicle:1.2x0.8m". Sizes in metres need `resolution`, the metres in a cell, or the
    `map` that has it.
    """

    name: str
    text: str
    """A piece file that makes it again."""
    poses: tuple[str, ...]
    """The names of its poses, after symmetry."""
    angles: tuple[float | None, ...]
    """The heading of each pose, in degrees from east toward north."""
    moves: tuple[str, ...]
    """The names of its moves, after symmetry. A field's arrays have indices into this."""
    counters: Mapping[str, Counter]
    symbols: tuple[str, ...]
    """Those that its rules name."""

    def __init__(
        self, name: str, *, resolution: float | None = None, map: Map | None = None
    ) -> None:
        metres = _resolution(map, resolution)
        self._adopt(_native.piece_named(_suiting(name, map._frame.layout) if map else name, metres))

    def _adopt(self, handle: _native.PieceHandle) -> list[str]:
        self._handle = handle
        self.name, self.text, poses, moves, notes = _native.piece_describe(handle)
        counters, symbols, self._terrain, self._has_goal = _native.piece_rules(handle)
        self.poses = tuple(name for name, _, _ in poses)
        self.angles = tuple(angle if angle >= 0 else None for _, _, angle in poses)
        self.moves = tuple(name for name, _, _, _ in moves)
        self.counters = {name: Counter(low, high, start) for name, low, high, start in counters}
        self.symbols = tuple(symbols)
        self._footprints = [cells for _, cells, _ in poses]
        self._offsets = [(dy, dx) for _, dx, dy, _ in moves]
        self._has_headings = any(angle is not None for angle in self.angles)
        self._is_hexagonal = any(parity for _, _, _, parity in moves)
        return notes

    @classmethod
    def _parse(cls, text: bytes, options: LatticeOptions) -> Self:
        check_keywords(options, LatticeOptions.__optional_keys__)
        map, body = options.get("map"), options.get("footprint")
        if body is not None and not isinstance(body, str):
            body = json.dumps(as_numbers(body).tolist(), separators=(",", ":"))
        resolution = _resolution(map, options.get("resolution"))
        handle = _native.piece_parse(
            text, resolution, body, options.get("reverse", True), _environment(map)
        )
        piece = cls.__new__(cls)
        for note in piece._adopt(handle):
            warn(note)
        return piece

    @classmethod
    def parse(cls, text: str, **options: Unpack[LatticeOptions]) -> Self:
        """Reads the text of a piece file, whose offsets are x,y, or of a lattice."""
        return cls._parse(str.encode(text), options)

    @classmethod
    def load(cls, path: Path, **options: Unpack[LatticeOptions]) -> Self:
        """Reads a piece file, or a lattice: SBPL's .mprim or Nav2's .json."""
        try:
            return cls._parse(pathlib.Path(path).read_bytes(), options)
        except BadInputError as error:
            name_source(error, os.fsdecode(path))
            raise

    def _find_pose(self, pose: Any, y_down: bool = False) -> int:
        """From a name, or from a yaw: radians as a float, or degrees as "90deg"."""
        if pose is None:
            return BARE
        if isinstance(pose, str) and not pose.endswith(("deg", "rad")):
            return _native.piece_find_pose(self._handle, pose)
        if isinstance(pose, (float, np.floating)):
            if abs(float(pose)) > _MOST_YAW:
                raise BadInputError(f"a yaw is in radians: for degrees write '{pose:g}deg'")
            degrees = math.degrees(pose)
        elif not isinstance(pose, str):
            raise TypeError(
                f"a pose is a name, such as {self.poses[0]!r} or 'any', or a yaw in radians as a "
                f"float, not {brief(pose)}"
            )
        else:
            try:
                degrees = float(pose[:-3] if pose not in self.poses else "")
            except ValueError:
                return _native.piece_find_pose(self._handle, pose)
            degrees = math.degrees(degrees) if pose.endswith("rad") else degrees
        return self._find_heading(-degrees if y_down else degrees)

    def _find_heading(self, degrees: float) -> int:
        index = _native.piece_find_heading(self._handle, degrees)
        if abs(math.remainder(degrees - (self.angles[index] or 0), 360)) > _NEAR_DEGREES:
            # Python shows equal warnings once, so this one does not quote the yaw.
            warn(f"a yaw is taken as the piece's nearest heading, over {_NEAR_DEGREES} degrees off")
        return index

    def _pack_counters(self, *given: Mapping[str, int] | None) -> bytes:
        """A value for each counter, the last that is given; or nothing if none is."""
        values = [counter.start for counter in self.counters.values()]
        for changes in given:
            if changes is not None and not isinstance(changes, Mapping):
                raise TypeError(
                    f"counters map names to values, as {{'key': 1}}, not {brief(changes)}"
                )
            for name, value in (changes or {}).items():
                index = _native.piece_find_counter(self._handle, name)
                low, high, _ = self.counters[name]
                if not low <= operator.index(value) <= high:
                    raise BadInputError(
                        f"the counter {name!r} runs from {low} to {high}, so it cannot be {value}"
                    )
                values[index] = value
        return struct.pack(f"{len(values)}i", *values) if any(given) else b""

    def _place(self, x: int, y: int, pose: int, layer: int | None, values: Sequence[int]) -> Place:
        if layer is None and not values:
            return tuple.__new__(Place, (y, x, self.poses[pose]))
        counters = dict(zip(self.counters, values, strict=True))
        return Place(y, x, self.poses[pose], layer=layer, counters=counters)

    def footprint(self, pose: str) -> list[Cell]:
        """The cells that a pose covers, as (row, column) from the piece's position."""
        index = self._find_pose(pose)
        if index < 0:
            raise BadInputError(f"a footprint is of one pose: {', '.join(self.poses)}")
        return unpack_cells(self._footprints[index])

    def picture(self, *, title: str | None = None) -> Picture:
        """A sheet of the poses and moves."""
        return Picture(Scene(piece=self._handle), title=title)

    def _repr_svg_(self) -> str:
        return self.picture().svg()

    def __getstate__(self) -> dict[str, str]:
        return {"text": self.text}

    def __setstate__(self, state: dict[str, str]) -> None:
        self._adopt(_native.piece_parse(state["text"].encode()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Piece) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"<Piece {self.name}, poses: {', '.join(self.poses)}>"


PieceLike: TypeAlias = Piece | str


@functools.lru_cache(maxsize=32)
def _named(name: str, resolution: float) -> Piece:
    return Piece(name, resolution=resolution or None)


def warn_of_body_in_cells(name: str) -> None:
    """Part of a cell is a likelier slip than a wish, and gives a route for a body far too small."""
    body = name.partition(",")[0]
    if body.startswith("vehicle:") and "." in body and not set(body) & set("m["):
        warn(f"the vehicle's size is in cells; for metres write {body}m")


def as_piece(piece: PieceLike, frame: Frame) -> Piece:
    """A piece, from itself or from its name."""
    if isinstance(piece, Piece):
        return piece
    if (
        isinstance(piece, str)
        and "\n" not in piece
        and not piece.endswith((".piece", ".mprim", ".json"))
    ):
        return _named(_suiting(piece, frame.layout), frame.resolution)
    raise TypeError(
        "expected a Piece or a built-in piece's name: use Piece.load(path) or Piece.parse(text)"
    )
