"""Maps."""

from __future__ import annotations

import copy
import math
import os
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Literal, Self, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _turns
from ._errors import BadInputError, brief, check_keywords, name_source, warn
from ._frame import LAYOUTS, Frame, Length, make_frame
from ._grids import (
    WALL,
    Arrow,
    Grids,
    Kind,
    Meaning,
    as_numbers,
    check_costmap,
    costmap_legend,
    pack_kind,
    read_cost,
    unpack_kind,
)
from ._history import History
from ._patches import Window, make_patches, read_window
from ._picture import Path, Picture, Scene
from ._places import (
    EVERY_LAYER,
    Area,
    Cell,
    Place,
    PlaceLike,
    Places,
    Shape,
    make_cell,
    read_place,
    unpack_cells,
)
from ._reading import ReadOptions, array_of_heights, as_bytes, join_rows, pack_options
from ._state import Fence, Link, cell_costs, each_fence, each_link, read_cells


class ArrayOptions(TypedDict, total=False):
    """The keywords of the maps that are made from an array."""

    heights: ArrayLike | None
    """The height of the ground, in the shape of the map or of one layer."""
    wrap: bool
    """The first layer follows the last."""
    resolution: float | None
    """The metres in a cell."""
    origin: tuple[float, float]
    """(x, y) in metres of the outer corner of the bottom-left cell."""


def _check_rows(rows: Iterable[str]) -> list[str]:
    if isinstance(rows, (str, bytes, os.PathLike)):
        raise TypeError("expected a Map or a list of rows: use Map.load(path) or Map.parse(text)")
    listed = list(rows)
    if not all(isinstance(row, str) for row in listed):
        raise TypeError(
            "expected a Map or a list of strings. Numbers may be walls or costs: "
            "say which with Map.from_walls(cells) or Map.from_costs(cells)"
        )
    return listed


class Map:
    """A rectangle of cells, perhaps in layers. It keeps a copy of what it is made from.

    `Map(rows)` reads one character a cell. `legend` prices or adds symbols, as
    `{"~": 3, "D": "wall"}`, and `resolution` is the metres in a cell.

    With layers, its arrays have the shape (layers, rows, columns), and a cell is (layer, row,
    column). Without its layer, a start or a reading is in layer 0, and anything else in every one.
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
    places: Mapping[str, tuple[Place, ...]] = MappingProxyType({})
    """The places that its file names, such as a spawn point. A query may give their names."""
    _settings: tuple[tuple[str, float], ...] = ()  # of an SBPL environment
    _history: History
    _frame: Frame

    def __init__(self, rows: Iterable[str], **options: Unpack[ReadOptions]) -> None:
        text = ReadOptions(format="text", skip_lines=0)
        self._read(join_rows(_check_rows(rows)), False, text | options)

    def _read(self, source: bytes, is_path: bool, options: ReadOptions) -> None:
        read = _native.map_read(source, is_path, pack_options(options))
        handle, frame, self.format, self.rule, notes, starts, goals, places, settings = read
        self._frame = Frame(*frame)
        self._history = History(handle)
        self._settings = tuple(settings)
        self.notes = tuple(notes)
        self.starts = tuple(unpack_cells(*starts, self.shape))
        self.goals = tuple(unpack_cells(*goals, self.shape))
        named = []
        for name, x, y, layer, angle in places:
            yaw = None if angle < 0 else f"{-angle % 360 if self._frame.y_down else angle:.9g}deg"
            named.append((name, Place(y, x, yaw, layer=layer if self._frame.layers else None)))
        self._name_places(named)
        if (heights := array_of_heights(options)) is not None:
            self.paste(heights=heights)
        for note in self.notes:
            warn(note)

    def _name_places(self, named: Iterable[tuple[str, Place]]) -> None:
        places: dict[str, list[Place]] = {}
        for name, place in named:
            places.setdefault(name, []).append(place)
        self.places = {name: tuple(alike) for name, alike in places.items()}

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
        map._read(as_bytes(content), False, options)
        return map

    @classmethod
    def _from_array(cls, cells: ArrayLike, meaning: Meaning, options: ArrayOptions) -> Self:
        check_keywords(options, ArrayOptions.__optional_keys__)
        grids, map, wrap = Grids(cells, meaning), cls.__new__(cls), options.get("wrap", False)
        map._frame = make_frame(
            grids.shape, options.get("resolution"), options.get("origin", (0, 0))
        )
        layers = tuple(_native.map_new(grids.pack(z, z + 1)) for z in range(len(grids.array)))
        map._history = History(_native.map_stack(layers, wrap) if layers[1:] or wrap else layers[0])
        if (heights := options.get("heights")) is not None:
            map.paste(heights=heights)
        return map

    @classmethod
    def from_walls(cls, walls: ArrayLike, **options: Unpack[ArrayOptions]) -> Self:
        """0 or False is free, and anything else a wall."""
        return cls._from_array(walls, "walls", options)

    @classmethod
    def from_costs(cls, costs: ArrayLike, **options: Unpack[ArrayOptions]) -> Self:
        """Each number is the cost of its cell; 0 or inf is a wall."""
        return cls._from_array(costs, "costs", options)

    @classmethod
    def from_kinds(
        cls, cells: ArrayLike, legend: Mapping[int, float | Kind], **options: Unpack[ArrayOptions]
    ) -> Self:
        """`legend` gives each number a Kind, or a cost; its symbol is then the number."""
        return cls._from_array(cells, dict(legend), options)

    @classmethod
    def from_costmap(
        cls,
        costmap: ArrayLike,
        *,
        unknown: Literal["wall", "free"] = "wall",
        **options: Unpack[ArrayOptions],
    ) -> Self:
        """The bytes of a Nav2 costmap, with the top row first: ROS's own order needs np.flipud."""
        return cls._from_array(check_costmap(costmap), costmap_legend(unknown), options)

    @classmethod
    def from_layers(cls, maps: Iterable[Map], *, wrap: bool = False) -> Self:
        """Copies of some maps of one size, as layers. With `wrap` the first follows the last."""
        layers = list(maps)
        if not layers or not all(isinstance(layer, Map) for layer in layers):
            raise TypeError(f"expected a list of one Map or more, not {brief(layers)}")
        map = cls.__new__(cls)
        map._history = History(
            _native.map_stack(tuple(layer._history.handle for layer in layers), wrap)
        )
        map._frame = layers[0]._frame._replace(layers=map._history.size[0])
        below, named = 0, []
        for layer in layers:
            map.starts += tuple((below + sum(at[:-2]), *at[-2:]) for at in layer.starts)
            map.goals += tuple((below + sum(at[:-2]), *at[-2:]) for at in layer.goals)
            for name, places in layer.places.items():
                named += [(name, at._replace(layer=below + (at.layer or 0))) for at in places]
            below += layer._history.size[0]
        map._name_places(named)
        return map

    @property
    def shape(self) -> Shape:
        """(rows, columns), or (layers, rows, columns)."""
        return self._frame.shape

    @property
    def wraps(self) -> bool:
        """Whether the first layer follows the last."""
        return self._history.wraps

    @property
    def layout(self) -> str:
        """How its file draws the cells: "square", or such as "hex-odd-rows"."""
        return ("hex-" if self._frame.layout else "") + LAYOUTS[self._frame.layout]

    @property
    def wall_count(self) -> int:
        """How many cells are walls."""
        return _native.map_wall_count(self._history.handle)

    def cell(self, cell: PlaceLike) -> Kind:
        """What one cell is."""
        x, y, layer, _ = read_place(cell, self.shape, "cell")
        return unpack_kind(read_cells(self._history.handle, (x, y, 1, 1), max(layer, 0)).kinds[0])

    def costs(self) -> NDArray[np.float64]:
        """A new array of the cells' costs, after any inflation, with inf for walls."""
        history = self._history
        with _turns.lock:
            layers = [read_cells(history.handle, history.whole, z) for z in range(history.size[0])]
        return np.stack([*map(cell_costs, layers)]) if self._frame.layers else cell_costs(layers[0])

    def walls(self) -> NDArray[np.bool_]:
        """A new array that is True at the walls."""
        return np.equal(self.costs(), WALL)

    def heights(self) -> NDArray[np.float64]:
        """A new array of the ground's heights, which are 0 until they are set."""
        history, heights = self._history, np.zeros(self._history.size)
        with _turns.lock:
            for z, layer in enumerate(heights):
                if packed := _native.map_heights(history.handle, history.whole, z):
                    layer[:] = np.frombuffer(packed).reshape(layer.shape)
        return heights.reshape(self.shape)

    def sees(self, a: PlaceLike, b: PlaceLike) -> bool:
        """Whether no wall lies between the centres of two cells of one layer."""
        ax, ay, bx, by, az, bz = self._ends(a, b, "cell")
        return (az == bz or EVERY_LAYER in (az, bz)) and _native.map_sees(
            self._history.handle, ax, ay, bx, by, max(az, bz, 0)
        )

    def fences(self) -> list[tuple[Cell, Cell]]:
        """The two cells of each fence."""
        return [
            (make_cell(ax, ay, z, self.shape), make_cell(bx, by, z, self.shape))
            for ax, ay, bx, by, z in each_fence(*_native.map_fences(self._history.handle))
        ]

    def links(self) -> list[tuple[Cell, Cell, float]]:
        """The start, the end and the cost of each link."""
        return [
            (make_cell(ax, ay, az, self.shape), make_cell(bx, by, bz, self.shape), cost)
            for ax, ay, bx, by, cost, az, bz in each_link(*_native.map_links(self._history.handle))
        ]

    def set_cells(
        self,
        area: Area | NDArray[np.bool_],
        *,
        cost: float,
        symbol: str = "",
        arrow: Arrow | None = None,
        spare_walls: bool = False,
        keep_symbols: bool = False,
    ) -> None:
        """Changes one cell, (row, column), a rectangle, np.s_[2:5, 0:3], or those of a mask.

        With `spare_walls` a wall stays a wall. With `keep_symbols` only the cost changes.
        """
        if keep_symbols and (symbol or arrow):
            raise BadInputError("keep_symbols leaves no room for a new symbol or arrow")
        window = Window((pack_kind(Kind(cost, symbol, arrow)),))
        where: Any = area
        if isinstance(area, np.ndarray) and area.dtype == np.bool_:
            window, where = window._replace(mask=area), None
        self._history.paste(make_patches(window, where, self.shape, spare_walls, keep_symbols))

    def paste(
        self,
        area: Area | None = None,
        *,
        walls: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        cells: ArrayLike | None = None,
        legend: Mapping[int, float | Kind] | None = None,
        costmap: ArrayLike | None = None,
        unknown: Literal["wall", "free"] = "wall",
        heights: ArrayLike | None = None,
        mask: ArrayLike | None = None,
        spare_walls: bool = False,
        keep_symbols: bool = False,
    ) -> None:
        """Changes a window of cells, of heights or of both, in one edit.

        `area` is slices, or the cell of the arrays' top left; the default is the whole map. The new
        cells are `walls`, `costs`, `cells` with their `legend`, or a `costmap`, as the from_...
        methods take them. A single number fills the area, and only where `mask` is true changes.
        """
        costmap = None if costmap is None else check_costmap(costmap)
        forms = {"walls": walls, "costs": costs, "cells": cells, "costmap": costmap}
        given = [name for name, array in forms.items() if array is not None]
        if len(given) > 1 or not (given or heights is not None):
            raise BadInputError(
                "paste takes one of walls, costs, cells and costmap, or heights, or both"
            )
        if (cells is None) != (legend is None):
            raise BadInputError("cells and their legend go together")
        meaning: Meaning = "walls" if walls is not None else "costs"
        if cells is not None or costmap is not None:
            meaning = costmap_legend(unknown) if legend is None else dict(legend)
        window = read_window(forms[given[0]] if given else None, meaning, heights, mask)
        self._history.paste(make_patches(window, area, self.shape, spare_walls, keep_symbols))

    def inflate(
        self,
        radius: Length,
        *,
        inscribed: Length = 0,
        decay: float | None = None,
        weight: float = 2,
    ) -> None:
        """Makes cells dearer near walls as Nav2 does, through later edits too. 0 takes that away.

        Within `inscribed` of a wall a cell costs 1 + `weight` times as much. Beyond, that falls by
        `decay`: per metre if the radius is in metres, as "0.5m", and otherwise per cell.
        """
        cells = self._frame.cells(radius, "radius"), self._frame.cells(inscribed, "inscribed")
        if 0 < cells[0] < 1:
            warn("a radius under one cell inflates nothing; metres are written as '0.5m'")
        if decay is not None and not 0 <= decay < math.inf:
            raise BadInputError(f"decay must be 0 or more, not {decay}")
        unit = self._frame.resolution if isinstance(radius, str) else 1
        self._history.inflate((*cells, -1 if decay is None else float(decay) * unit, float(weight)))

    def _ends(self, a: PlaceLike, b: PlaceLike, role: str) -> tuple[int, int, int, int, int, int]:
        (ax, ay, az, _), (bx, by, bz, _) = (read_place(end, self.shape, role) for end in (a, b))
        return ax, ay, bx, by, az, bz

    def _fence(self, a: PlaceLike, b: PlaceLike) -> Fence:
        ends = self._ends(a, b, "fence's cell")
        if ends[4] != ends[5]:
            raise BadInputError("a fence's two cells must be in one layer, or both in every layer")
        return ends[:5]

    def _link(self, start: PlaceLike, end: PlaceLike, cost: float) -> Link:
        ends = self._ends(start, end, "link's end")
        return *ends[:4], read_cost(cost), *ends[4:]

    def add_fence(self, a: PlaceLike, b: PlaceLike) -> None:
        """Puts a thin wall between two side-by-side cells."""
        self._history.set_fence(self._fence(a, b), True)

    def remove_fence(self, a: PlaceLike, b: PlaceLike) -> None:
        """Takes it away."""
        self._history.set_fence(self._fence(a, b), False)

    def add_link(self, start: PlaceLike, end: PlaceLike, cost: float) -> None:
        """Adds a one-way move between two positions, for any piece."""
        self._history.set_link(self._link(start, end, cost), True)

    def remove_links(self, start: PlaceLike, end: PlaceLike) -> None:
        """Removes every link from one position to the other."""
        self._history.set_link(self._link(start, end, 0), False)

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

    def cover(self, corners: ArrayLike) -> NDArray[np.intp]:
        """The cells that a polygon of (x, y) in metres overlaps, as an array for `blockers`.

        Two corners are the opposite ones of a rectangle.
        """
        self._frame.need_resolution()
        points = as_numbers(corners)
        if points.ndim != 2 or points.shape[1] != 2:
            raise BadInputError(f"corners need the shape (n, 2), not {points.shape}")
        cells = _native.frame_cover(self._frame, points.astype(np.float64).tobytes())
        return np.frombuffer(cells, np.int32).reshape(-1, 2)[:, ::-1].astype(np.intp)

    def picture(
        self,
        *,
        obstacles: Places | None = None,
        title: str | None = None,
        area: Area | None = None,
        layer: int | None = None,
    ) -> Picture:
        """The map, with `obstacles` marked, such as Planner.why gives."""
        scene = Scene(self._history.now())
        return Picture(scene, self._frame, obstacles=obstacles, title=title, area=area, layer=layer)

    def _repr_svg_(self) -> str:
        return self.picture().svg()

    def __copy__(self) -> Self:
        """A copy has cells of its own, as an array's has."""
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return f"<Map of shape {self.shape}, walls: {self.wall_count}>"
