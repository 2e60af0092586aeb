"""Fields and ranges."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._errors import BadInputError, reword
from ._frame import Frame
from ._history import Version
from ._picture import Picture, Scene
from ._piece import Piece
from ._places import BARE, Area, Index, PlaceLike, Rect, read_place
from ._plan import Move, Plan, make_move
from ._query import Query


class Field:
    """The cost to everywhere from some starts, or from everywhere to some goals.

    It never changes. Where there is no plan the cost is inf; if that is everywhere, because no
    start or goal fits, the field is false.
    """

    status: str
    """found, start_blocked or goal_blocked."""
    message: str
    """In words, why the status is not "found"."""
    piece: Piece

    def __init__(
        self, planner: _native.PlannerHandle, query: Query, piece: Piece, frame: Frame, map: Version
    ) -> None:
        self.status, message, self._handle = _native.planner_field(planner, query)
        self.message = message and reword(message)
        self.piece = piece
        self._frame = frame
        self._scene = Scene(map, piece._handle, query.without_cancel())

    def __bool__(self) -> bool:
        return self._handle is not None

    @property
    def shape(self) -> tuple[int, int]:
        """The map's (rows, columns)."""
        return self._frame.shape

    def _read(self, area: Rect, pose: int) -> NDArray[np.float64]:
        if not (self._handle and area[2] and area[3]):
            return np.full((area[3], area[2]), math.inf)
        costs = np.empty((area[3], area[2]))
        _native.field_read(self._handle, area, pose, costs)
        return costs

    def costs(self, pose: str | None = None) -> NDArray[np.float64]:
        """A new array of the map's shape. With a pose, or "any", it is by position in that pose."""
        return self._read((0, 0, self.shape[1], self.shape[0]), self.piece._find_pose(pose))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise BadInputError("a field's costs cannot be had without a copy")
        return np.asarray(self.costs(), dtype)

    @property
    def index(self) -> Index:
        """An index of the cells with a cost. It takes time for those only, not for the map."""
        area = _native.field_bounds(self._handle) if self._handle else (0, 0, 0, 0)
        rows, columns = np.nonzero(self._read(area, BARE) < math.inf)
        return rows + area[1], columns + area[0]

    def _place(self, place: PlaceLike) -> tuple[int, int, int]:
        x, y, pose = read_place(place, self.shape, "place")
        return x, y, self.piece._find_pose(pose)

    def cost(self, place: PlaceLike) -> float:
        """The cost at one place."""
        at = self._place(place)
        return _native.field_cost(self._handle, at) if self._handle else math.inf

    def plan(self, place: PlaceLike) -> Plan:
        """The plan from a start to the place, or from the place to a goal, with no new search."""
        at = self._place(place)
        if not self._handle:
            return Plan((self.status, self.message, None), self.piece, self._frame, self._scene)
        return Plan(_native.field_plan(self._handle, at), self.piece, self._frame, self._scene)

    def next(self, place: PlaceLike) -> Move | None:
        """In a field to goals, the best move from a place. None at a goal, or with no plan."""
        at = self._place(place)
        move = _native.field_next(self._handle, at) if self._handle else None
        return make_move(self.piece, *move) if move else None

    def picture(
        self, *, pose: str | None = None, title: str | None = None, area: Area | None = None
    ) -> Picture:
        """A heat map."""
        scene = self._scene._replace(field=self._handle, field_pose=self.piece._find_pose(pose))
        return Picture(scene, title=title, area=area)

    def _repr_svg_(self) -> str:
        return self.picture().svg()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the question, with the map as it was: it is smaller than the answer."""
        return _search_again, (self._scene.query, self.piece, self._frame, self._scene.map)

    def __repr__(self) -> str:
        return f"<Field {self.status}, of shape {self.shape}>"


def _search_again(query: Query, piece: Piece, frame: Frame, map: Version) -> Field:
    return Field(_native.planner_new(map.handle(), piece._handle), query, piece, frame, map)
