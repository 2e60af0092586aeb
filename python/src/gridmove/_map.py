"""Maps."""

from __future__ import annotations

import copy
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import BadInputError, InputWarning, name_source, reword
from ._frame import Frame, make_frame
from ._grids import WALL, Arrow, Grids, Kind, pack_kind, read_cost, unpack_kind
from ._history import History
from ._picture import Picture, Scene
from ._places import Area, Cell, PlaceLike, Places, Shape, read_area, read_place, unpack_cells
from ._reading import Legend, Path, ReadOptions, pack_options
from ._state import FENCE, LINK, cell_costs, read_cells


def _join_rows(rows: Iterable[str]) -> bytes:
    if isinstance(rows, (str, bytes, os.PathLike)):
        raise TypeError("expected a Map or a list of rows: use Map.load(path) or Map.parse(text)")
    listed = list(rows)
    if not all(isinstance(row, str) for row in listed):
        raise TypeError(
            "expected a Map or a list of strings. Numbers may be walls or costs: "
            "say which with Map.from_walls(cells) or Map.from_costs(cells)"
        )
    return "".join(row.removesuffix("\n") + "\n" for row in listed).encode()


class Map:
    """A rectangle of cells, with its fences and links. It keeps a copy of what it is made from.

    `Map(rows)` reads one character a cell. `legend` prices or adds symbols, as
    `{"~": 3, "D": "wall"}`, and `resolution` is the metres in a cell.
    """

    format: str | None = None
    """What a file or text was taken to be."""
    rule: str | None = None
    """The rule that marked its walls."""
    notes: tuple[str, ...] = ()
    """Whatever in it was skipped or could not be honoured."""
    starts: tuple[Cell, ...] = ()
    """The cells marked S, which stand in for a missing start."""
    goals: tuple[Cell, ...] = ()
    """The cells marked G, which stand in for a missing goal."""
    _history: History
    _frame: Frame

    def __init__(
        self,
        rows: Iterable[str],
        *,
        legend: Legend | None = None,
        costs: bool = False,
        resolution: float | None = None,
    ) -> None:
        options = ReadOptions(legend=legend, costs=costs, resolution=resolution)
        self._read(_join_rows(rows), False, options | {"format": "text", "skip_lines": 0})

    def _read(self, source: bytes, is_path: bool, options: ReadOptions) -> None:
        read = _native.map_read(source, is_path, pack_options(options))
        handle, frame, self.format, rule, notes, starts, goals = read
        self._frame = Frame(*frame)
        self._history = History(handle, self.shape)
        self.rule = reword(rule, "file")
        self.notes = tuple(reword(note, "file") for note in notes)
        self.starts, self.goals = tuple(unpack_cells(starts)), tuple(unpack_cells(goals))
        for note in self.notes:
            warnings.warn(note, InputWarning, stacklevel=3)

    @classmethod
    def load(cls, path: Path, **options: Unpack[ReadOptions]) -> Self:
        """Reads a file in any of gridmove.FORMATS, which is told by its content."""
        os.stat(path)  # for FileNotFoundError, and without opening what may be a pipe
        map = cls.__new__(cls)
        try:
            map._read(os.fsencode(path), True, options)
        except BadInputError as error:
            name_source(error, os.fsdecode(path))
            raise
        return map

    @classmethod
    def parse(cls, content: str | bytes, **options: Unpack[ReadOptions]) -> Self:
        """Reads the content of a file. The files that it names are looked for in `folder`."""
        map = cls.__new__(cls)
        source = content.encode() if isinstance(content, str) else memoryview(content).tobytes()
        map._read(source, False, options)
        return map

    @classmethod
    def _from_grids(
        cls, grids: Grids, resolution: float | None, origin: tuple[float, float]
    ) -> Self:
        map = cls.__new__(cls)
        map._frame = make_frame(grids.shape, resolution, origin)
        map._history = History(_native.map_new(grids.pack()), grids.shape)
        return map

    @classmethod
    def from_walls(
        cls,
        walls: ArrayLike,
        *,
        resolution: float | None = None,
        origin: tuple[float, float] = (0, 0),
    ) -> Self:
        """0 or False is free, and anything else a wall."""
        return cls._from_grids(Grids(walls, 2, "walls"), resolution, origin)

    @classmethod
    def from_costs(
        cls,
        costs: ArrayLike,
        *,
        resolution: float | None = None,
        origin: tuple[float, float] = (0, 0),
    ) -> Self:
        """Each number is the cost of its cell; 0 or inf is a wall."""
        return cls._from_grids(Grids(costs, 2, "costs"), resolution, origin)

    @classmethod
    def from_kinds(
        cls,
        cells: ArrayLike,
        legend: Mapping[int, float | Kind],
        *,
        resolution: float | None = None,
        origin: tuple[float, float] = (0, 0),
    ) -> Self:
        """`legend` gives each number a Kind, or a cost; its symbol is then the number."""
        return cls._from_grids(Grids(cells, 2, dict(legend)), resolution, origin)

    @property
    def shape(self) -> Shape:
        """(rows, columns)."""
        return self._frame.shape

    @property
    def wall_count(self) -> int:
        """How many cells are walls."""
        return _native.map_wall_count(self._history.handle)

    def cell(self, cell: PlaceLike) -> Kind:
        """What one cell is."""
        x, y, _ = read_place(cell, self.shape, "cell")
        return unpack_kind(read_cells(self._history.handle, (x, y, 1, 1)).kinds[0])

    def costs(self) -> NDArray[np.float64]:
        """A new array of the cells' costs, with inf for walls."""
        return cell_costs(self._history.state().cells)

    def walls(self) -> NDArray[np.bool_]:
        """A new array that is True at the walls."""
        return np.equal(self.costs(), WALL)

    def fences(self) -> list[tuple[Cell, Cell]]:
        """The two cells of each fence."""
        packed = _native.map_fences(self._history.handle)
        return [((ay, ax), (by, bx)) for ax, ay, bx, by in FENCE.iter_unpack(packed)]

    def links(self) -> list[tuple[Cell, Cell, float]]:
        """The start, the end and the cost of each link."""
        packed = _native.map_links(self._history.handle)
        return [((ay, ax), (by, bx), cost) for ax, ay, bx, by, cost in LINK.iter_unpack(packed)]

    def set_cells(
        self, area: Area, *, cost: float, symbol: str = "", arrow: Arrow | None = None
    ) -> None:
        """Changes one cell, (row, column), or a rectangle, np.s_[2:5, 0:3]."""
        rect, kind = read_area(area, self.shape), pack_kind(Kind(cost, symbol, arrow))
        if rect[2] and rect[3]:
            self._history.set_cells(rect, kind)

    def _ends(self, a: PlaceLike, b: PlaceLike, role: str) -> tuple[int, int, int, int]:
        return read_place(a, self.shape, role)[:2] + read_place(b, self.shape, role)[:2]

    def add_fence(self, a: PlaceLike, b: PlaceLike) -> None:
        """Puts a thin wall between two side-by-side cells."""
        self._history.set_fence(self._ends(a, b, "fence's cell"), True)

    def remove_fence(self, a: PlaceLike, b: PlaceLike) -> None:
        """Takes it away."""
        self._history.set_fence(self._ends(a, b, "fence's cell"), False)

    def add_link(self, start: PlaceLike, end: PlaceLike, cost: float) -> None:
        """Adds a one-way move between two positions, for any piece."""
        self._history.set_link(self._ends(start, end, "link's end"), read_cost(cost), True)

    def remove_links(self, start: PlaceLike, end: PlaceLike) -> None:
        """Removes every link from one position to the other."""
        self._history.set_link(self._ends(start, end, "link's end"), 0, False)

    @property
    def resolution(self) -> float | None:
        """The metres in a cell."""
        return self._frame.resolution or None

    @property
    def origin(self) -> tuple[float, float]:
        """(x, y) in metres of the outer corner of the bottom-left cell."""
        return self._frame.origin_x, self._frame.origin_y

    def cell_at(self, *, x: float, y: float) -> Cell:
        """The (row, column) that holds a point in metres, where x runs right and y up."""
        self._frame.need_resolution()
        column, row = _native.frame_cell(self._frame, x, y)
        return row, column

    def metres(self, cell: PlaceLike) -> tuple[float, float]:
        """(x, y) in metres of a cell's centre."""
        return self._frame.metres(*read_place(cell, self.shape, "cell")[:2])

    def picture(
        self, *, obstacles: Places | None = None, title: str | None = None, area: Area | None = None
    ) -> Picture:
        """The map, with `obstacles` marked, such as Planner.why gives."""
        return Picture(Scene(self._history.now()), obstacles=obstacles, title=title, area=area)

    def _repr_svg_(self) -> str:
        return self.picture().svg()

    def __copy__(self) -> Self:
        """A copy has cells of its own, as an array's has."""
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<Map of shape {self.shape}, walls: {self.wall_count}>"
