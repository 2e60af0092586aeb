"""Pieces."""

from __future__ import annotations

import functools
import os
import pathlib
import warnings
from typing import Self, TypeAlias

from . import _native
from ._errors import BadInputError, InputWarning, brief, name_source
from ._frame import read_resolution
from ._picture import Picture, Scene
from ._places import BARE, Cell, unpack_cells
from ._reading import Path


class Piece:
    """Some poses and some moves. A piece never changes.

    `Piece(name)` makes one of gridmove.PIECES, perhaps with parameters, as "rook:limit=3", or a
    vehicle, as "vehicle:1.2x0.8m". Sizes in metres need `resolution`, the metres in a cell.
    """

    name: str
    text: str
    """A piece file that makes it again."""
    poses: tuple[str, ...]
    """The names of its poses, after symmetry."""

    def __init__(self, name: str, *, resolution: float | None = None) -> None:
        self._adopt(_native.piece_named(name, read_resolution(resolution)))

    def _adopt(self, handle: _native.PieceHandle) -> list[str]:
        self._handle = handle
        self.name, self.text, poses, self._moves, notes = _native.piece_describe(handle)
        self.poses = tuple(name for name, _ in poses)
        self._footprints = [cells for _, cells in poses]
        return notes

    @classmethod
    def _parse(cls, text: bytes) -> Self:
        piece = cls.__new__(cls)
        for note in piece._adopt(_native.piece_parse(text)):
            warnings.warn(note, InputWarning, stacklevel=3)
        return piece

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads the text of a piece file, whose offsets are x,y as in any piece file."""
        return cls._parse(str.encode(text))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Reads a piece file."""
        try:
            return cls._parse(pathlib.Path(path).read_bytes())
        except BadInputError as error:
            name_source(error, os.fsdecode(path))
            raise

    def _find_pose(self, name: str | None) -> int:
        if name is None:
            return BARE
        if not isinstance(name, str):
            raise TypeError(
                f"a pose is a name, such as {self.poses[0]!r} or 'any', not {brief(name)}"
            )
        return _native.piece_find_pose(self._handle, name)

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
def _named(name: str, resolution: float | None) -> Piece:
    return Piece(name, resolution=resolution)


def as_piece(piece: PieceLike, resolution: float | None) -> Piece:
    """A piece, from itself or from its name."""
    if isinstance(piece, Piece):
        return piece
    if isinstance(piece, str) and "\n" not in piece and not piece.endswith(".piece"):
        return _named(piece, resolution)
    raise TypeError(
        "expected a Piece or a built-in piece's name: use Piece.load(path) or Piece.parse(text)"
    )
