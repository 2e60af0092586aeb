"""Plans."""

from __future__ import annotations

import math
import struct
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import BadInputError
from ._frame import Frame, Length
from ._picture import Picture, Scene
from ._piece import Piece
from ._places import Area, Index, Place, Places

PlanAnswer: TypeAlias = "tuple[str, str, _native.PlanHandle | None]"

_ROW = np.dtype([("x", "i4"), ("y", "i4"), ("pose", "i4"), ("move", "i4"), ("cost", "f8")])
_PACKED_ROW = struct.Struct("4id")
_LAYER, _DIRECTION, _COUNTERS = range(3)  # the columns of a plan's states
_LINK = -1
_DIRECTIONS = (
    None,
    "north",
    "northeast",
    "east",
    "southeast",
    "south",
    "southwest",
    "west",
    "northwest",
)
_POINT = np.dtype(
    [
        ("x", "f8"),
        ("y", "f8"),
        ("angle", "f8"),
        ("moves", np.uintp),
        ("layer", "i4"),
        ("reverse", "?"),
    ],
    align=True,
)
_POSE = np.dtype([("x_m", "f8"), ("y_m", "f8"), ("yaw", "f8")])


class _Move(NamedTuple):
    name: str
    to: Place
    cost: float


class Move(_Move):
    """One move. It unpacks as its name, where it lands and its own cost."""

    direction: str | None = None
    """Which way it shifts the middle of the footprint, such as "northeast", if it does."""


def make_moves(piece: Piece, frame: Frame, rows: bytes, states: bytes, chosen: slice) -> list[Move]:
    """Some of the rows of a plan. The first is its start, as if a link had led there."""
    numbers, width = memoryview(states).cast("i"), _COUNTERS + len(piece.counters)
    moves = []
    for index in range(len(rows) // _PACKED_ROW.size)[chosen]:
        x, y, pose, name, cost = _PACKED_ROW.unpack_from(rows, index * _PACKED_ROW.size)
        state = numbers[index * width : (index + 1) * width].tolist()
        to = piece._place(x, y, pose, state[_LAYER] if frame.layers else None, state[_COUNTERS:])
        move = Move("link" if name == _LINK else piece.moves[name], to, cost)
        move.direction = _DIRECTIONS[state[_DIRECTION]]
        moves.append(move)
    return moves


def first_move(plan: _native.PlanHandle, piece: Piece, frame: Frame) -> Move | None:
    """Without the cost of a Plan."""
    first = _native.plan_first_move(plan)
    if first is None:
        return None
    x, y, pose, layer, counters, name, cost, direction = first
    values = memoryview(counters).cast("i") if counters else ()
    to = piece._place(x, y, pose, layer if frame.layers else None, values)
    move = tuple.__new__(Move, ("link" if name == _LINK else piece.moves[name], to, cost))
    move.direction = _DIRECTIONS[direction]
    return move


class Plan:
    """The answer to a search. It is false, with no moves and a cost of inf, if there is no plan."""

    status: str
    """found, nearest, partial, start_blocked, goal_blocked, unreachable, over_limit or paused."""
    message: str
    """In words, why the status is not "found"."""
    cost: float
    remaining: float = 0.0
    """What the rest of the whole plan costs, where `advance` cut it short."""
    piece: Piece
    _unpickled_states = b""
    _waypoints: bytes | None = None

    def __init__(self, answer: PlanAnswer, piece: Piece, frame: Frame, scene: Scene | None) -> None:
        self.status, self.message, self._handle = answer
        self.cost, self.remaining = (
            _native.plan_costs(self._handle) if self._handle else (math.inf, 0.0)
        )
        self.piece = piece
        self._frame = frame
        self._scene = scene
        self._unpickled = b""

    def _packed(self) -> bytes:
        return _native.plan_rows(self._handle) if self._handle else self._unpickled

    def _packed_states(self) -> bytes:
        if self._handle:
            return _native.plan_states(self._handle)
        return self._unpickled_states or bytes(4 * _COUNTERS * len(self._rows()))

    def _rows(self) -> NDArray[np.void]:
        """The start, and then each move."""
        return np.frombuffer(self._packed(), _ROW)

    def _states(self) -> NDArray[np.int32]:
        width = _COUNTERS + len(self.piece.counters)
        return np.frombuffer(self._packed_states(), np.int32).reshape(-1, width)

    def _moves(self, chosen: slice) -> list[Move]:
        return make_moves(self.piece, self._frame, self._packed(), self._packed_states(), chosen)

    def __bool__(self) -> bool:
        return self.cost < math.inf

    @property
    def places(self) -> list[Place]:
        """Where the piece rests: its start, and then each landing."""
        return [move.to for move in self._moves(slice(None))]

    @property
    def start(self) -> Place | None:
        """The place that the plan starts from."""
        return self._moves(slice(1))[0].to if self else None

    @property
    def end(self) -> Place | None:
        """The place that it ends at."""
        return self._moves(slice(-1, None))[0].to if self else None

    @property
    def moves(self) -> list[Move]:
        """The moves, in order."""
        return self._moves(slice(1, None))

    @property
    def waypoints(self) -> list[Place]:
        """With `smooth=True`: some of `places`, with clear straight lines between them."""
        if self._waypoints is None and self:
            raise BadInputError("a plan has waypoints only if it was solved with smooth=True")
        places = self.places
        return [places[index] for index in np.frombuffer(self._waypoints or b"", np.uintp)]

    def _steps(self) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        """The position and the pose after each step, with rides and slides spelt out."""
        rows = self._rows()
        landings = np.column_stack([rows["y"], rows["x"]]).astype(np.intp)
        # The last offset is what the start and links find, as their move is -1.
        offsets = np.array([*self.piece._offsets, (0, 0)])[rows["move"]]
        travel = np.abs(np.diff(landings, axis=0, prepend=landings[:1])).sum(axis=1)
        stride = np.abs(offsets).sum(axis=1)
        counts = np.where(stride > 0, travel // stride.clip(min=1), 1)
        moves = np.repeat(np.arange(len(rows)), counts)
        steps_left = np.cumsum(counts)[moves] - 1 - np.arange(len(moves))
        path = landings[moves] - offsets[moves] * steps_left[:, np.newaxis]
        if self._frame.layers:
            path = np.column_stack([self._states()[moves, _LAYER], path])
        return path, rows["pose"][moves]

    @property
    def path(self) -> NDArray[np.intp]:
        """The cell after every step, from the start on, in the shape (n, 2) or (n, 3)."""
        return self._steps()[0]

    @property
    def index(self) -> Index:
        """The path as an index: `array[plan.index]` gives the values along it."""
        return tuple(self.path.T)

    @property
    def covered(self) -> Index:
        """An index of each cell that the piece's footprint covers after some step, once."""
        path, poses = self._steps()
        axes = path.shape[1]
        parts = []
        for pose, name in enumerate(self.piece.poses):
            footprint = np.pad(self.piece.footprint(name), ((0, 0), (axes - 2, 0)))
            parts.append((path[poses == pose, np.newaxis] + footprint).reshape(-1, axes))
        return tuple(np.unique(np.concatenate(parts), axis=0).T)

    @property
    def metres(self) -> NDArray[np.float64]:
        """(x, y) in metres of each of `places`, with the shape (n, 2)."""
        points = [self._frame.metres(x, y) for x, y, _, _, _ in self._rows().tolist()]
        return np.array(points, np.float64).reshape(-1, 2)

    def dense_path(self, step: Length) -> NDArray[np.void]:
        """The true curve of the pivot, with points at most `step` and 5 degrees apart.

        It is a structured array. `x_m`, `y_m` and `yaw`, in radians, are in the map's frame, where
        a cell is 1 m if there is no resolution. `reverse` is true where the piece comes backward.
        `row` and `column` are whole at the centres of cells, and a map with layers adds `layer`.
        """
        cells = self._frame.cells(step, "step")
        if self and not self._handle:
            raise BadInputError("a plan from a pickle has no curve: take its dense_path beforehand")
        packed = _native.plan_path(self._handle, self._frame, cells) if self._handle else b""
        grid = np.frombuffer(packed, _POINT, len(packed) // (_POINT.itemsize + _POSE.itemsize))
        world = np.frombuffer(packed, _POSE, offset=grid.nbytes)
        columns = {name: world[name] for name in ("x_m", "y_m", "yaw")}
        columns |= {"reverse": grid["reverse"], "row": grid["y"], "column": grid["x"]}
        if self._frame.layers:
            columns["layer"] = grid["layer"]
        path = np.empty(len(grid), [(name, column.dtype) for name, column in columns.items()])
        for name, column in columns.items():
            path[name] = column
        return path

    def picture(
        self,
        *,
        animate: bool = False,
        obstacles: Places | None = None,
        title: str | None = None,
        area: Area | None = None,
        layer: int | None = None,
    ) -> Picture:
        """The plan on its map, as the map was then. `obstacles` marks what Planner.why gives."""
        if self._scene is None:
            raise BadInputError("a plan from a pickle or a MapStack has no map to be drawn on")
        scene = self._scene._replace(plan=self._handle, waypoints=self._waypoints or b"")
        return Picture(
            scene,
            self._frame,
            obstacles=obstacles,
            title=title,
            area=area,
            layer=layer,
            animate=animate,
        )

    def _repr_svg_(self) -> str | None:
        return self.picture(title=self._summary()).svg() if self._scene else None

    def __getstate__(self) -> dict[str, Any]:
        """Leaves the map behind, so that a worker's answers are small."""
        packed = {"_unpickled": self._packed(), "_unpickled_states": self._packed_states()}
        return vars(self) | {"_handle": None, "_scene": None} | packed

    def __copy__(self) -> Self:
        return self  # it never changes, and so keeps its map and its curve

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Plan)
            and (self.status, self.cost, self.start) == (other.status, other.cost, other.start)
            and self.moves == other.moves
        )

    def __hash__(self) -> int:
        return hash((self.status, self.cost, self.start))

    def _summary(self) -> str:
        if not self:
            return self.status
        count = len(self._rows()) - 1
        return f"{self.status}: cost {self.cost:.12g} in {count} move{'' if count == 1 else 's'}"

    def __repr__(self) -> str:
        return f"<Plan {self._summary()}>"
