"""Fields and ranges."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._errors import BadInputError
from ._frame import Frame
from ._history import Version
from ._packed import Query
from ._picture import Picture, Scene
from ._piece import Piece
from ._places import BARE, Area, Index, PlaceLike, Rect, Shape, read_place
from ._plan import Move, Plan, first_move

FieldAnswer: TypeAlias = "tuple[str, str, _native.FieldHandle | None]"

_NO_MOVE = -2


@dataclass(frozen=True, eq=False)
class FieldArrays:
    """What a field knows of each cell, in arrays of the map's shape: a flow field."""

    costs: NDArray[np.float64]
    """inf where there is no plan."""
    moves: NDArray[np.intc]
    """The plan's first move in a field to goals, and its last in one from starts: an index into
    Piece.moves, -1 for a link, or -2 for none."""
    neighbours: NDArray[np.intc]
    """On one more axis, (row, column) at that move's other end; without a move, the cell's own."""
    ends: NDArray[np.intc]
    """The index of the plan's start or goal, or -1. One from a grid counts on from the end of the
    list, by its index in the flattened grid."""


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

    def __init__(self, answer: FieldAnswer, piece: Piece, frame: Frame, scene: Scene) -> None:
        self.status, self.message, self._handle = answer
        self.piece = piece
        self._frame = frame
        self._scene = scene

    def __bool__(self) -> bool:
        return self._handle is not None

    @property
    def shape(self) -> Shape:
        """The map's."""
        return self._frame.shape

    def _read(self, area: Rect, pose: int) -> NDArray[np.float64]:
        shape = *self.shape[:-2], area[3], area[2]
        if not (self._handle and area[2] and area[3]):
            return np.full(shape, math.inf)
        costs = np.empty(shape)
        for layer, part in enumerate(costs if self._frame.layers else [costs]):
            _native.field_read(self._handle, area, layer, pose, part)
        return costs

    def _pose(self, pose: str | float | None) -> int:
        return self.piece._find_pose(pose, self._frame.y_down)

    def costs(self, pose: str | None = None) -> NDArray[np.float64]:
        """A new array of the map's shape. With a pose, or "any", it is by position in that pose."""
        return self._read((0, 0, self._frame.width, self._frame.height), self._pose(pose))

    def arrays(self, pose: str | None = None) -> FieldArrays:
        """With the costs, each cell's move and its nearest start or goal."""
        index, shape = self._pose(pose), self.shape
        costs, moves, ends = np.empty(shape), np.empty(shape, np.intc), np.empty(shape, np.intc)
        xy = np.empty((*shape, 2), np.intc)
        if self._handle:
            area = 0, 0, shape[-1], shape[-2]
            for at in np.ndindex(shape[:-2]):
                layer = at[0] if at else 0
                _native.field_read(
                    self._handle, area, layer, index, costs[at], moves[at], xy[at], ends[at]
                )
        else:
            costs[:], moves[:], ends[:] = math.inf, _NO_MOVE, -1
            xy[..., 1], xy[..., 0] = np.indices(shape[-2:])
        return FieldArrays(costs, moves, xy[..., ::-1], ends)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise BadInputError("a field's costs cannot be had without a copy")
        return np.asarray(self.costs(), dtype)

    @property
    def index(self) -> Index:
        """An index of the cells with a cost. It takes time for those only, not for the map."""
        area = _native.field_bounds(self._handle) if self._handle else (0, 0, 0, 0)
        *layers, rows, columns = np.nonzero(self._read(area, BARE) < math.inf)
        return *layers, rows + area[1], columns + area[0]

    def _state(self, place: PlaceLike) -> tuple[tuple[int, int, int], int, bytes]:
        x, y, layer, pose = read_place(place, self.shape, "place")
        counters = getattr(place, "counters", None)
        packed = self.piece._pack_counters(counters) if counters else b""
        return (x, y, self._pose(pose)), max(layer, 0), packed

    def cost(self, place: PlaceLike) -> float:
        """The cost at one place. A Place with counters is read with those values."""
        state = self._state(place)
        return _native.field_cost(self._handle, *state) if self._handle else math.inf

    def plan(self, place: PlaceLike) -> Plan:
        """The plan from a start to the place, or from the place to a goal, with no new search."""
        state = self._state(place)
        if not self._handle:
            return Plan((self.status, self.message, None), self.piece, self._frame, self._scene)
        answer = _native.field_plan(self._handle, *state, -1)
        return Plan(answer, self.piece, self._frame, self._scene)

    def next(self, place: PlaceLike) -> Move | None:
        """In a field to goals, the best move from a place. None at a goal, or with no plan."""
        if self and (self._scene.query.starts or self._scene.query.start_grid):
            raise BadInputError(
                "only a field to goals has a next move, and this one is from starts"
            )
        state = self._state(place)
        plan = _native.field_plan(self._handle, *state, 1)[2] if self._handle else None
        return first_move(plan, self.piece, self._frame) if plan else None

    def picture(
        self,
        *,
        pose: str | None = None,
        title: str | None = None,
        area: Area | None = None,
        layer: int | None = None,
    ) -> Picture:
        """A heat map."""
        scene = self._scene._replace(field=self._handle, field_pose=self._pose(pose))
        return Picture(scene, self._frame, title=title, area=area, layer=layer)

    def _repr_svg_(self) -> str:
        return self.picture().svg()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the question, with the map as it was: it is smaller than the answer."""
        if not self._scene.is_repeatable:
            raise BadInputError("the map changed while this field was searched: store its costs()")
        return _search_again, (self._scene.query, self.piece, self._frame, self._scene.map)

    def __copy__(self) -> Self:
        return self  # it never changes

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Field {self.status}, of shape {self.shape}>"


def _search_again(query: Query, piece: Piece, frame: Frame, map: Version) -> Field:
    planner = _native.planner_new(map.handle(), piece._handle)
    answer = _native.planner_field(planner, query.with_own_units()._replace(work_limit=0))
    return Field(answer, piece, frame, Scene(map, piece._handle, query))
