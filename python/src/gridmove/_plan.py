"""Plans."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import BadInputError, reword
from ._frame import Frame
from ._picture import Picture, Scene
from ._piece import Piece
from ._places import Area, Index, Place, Places

_ROW = np.dtype([("x", "i4"), ("y", "i4"), ("pose", "i4"), ("move", "i4"), ("cost", "f8")])
_LINK = -1


class Move(NamedTuple):
    """One move: its name, where it lands and its own cost."""

    name: str
    to: Place
    cost: float


def make_move(piece: Piece, x: int, y: int, pose: int, move: int, cost: float) -> Move:
    """A move from the library's numbers."""
    name = "link" if move == _LINK else piece._moves[move][0]
    return Move(name, Place(y, x, piece.poses[pose]), cost)


class Plan:
    """The answer to a search. It is false, with no moves and a cost of inf, if there is no plan."""

    status: str
    """found, nearest, start_blocked, goal_blocked, unreachable, over_limit or paused."""
    message: str
    """In words, why the status is not "found"."""
    cost: float
    piece: Piece

    def __init__(
        self,
        answer: tuple[str, str, _native.PlanHandle | None],
        piece: Piece,
        frame: Frame,
        scene: Scene | None,
    ) -> None:
        self.status, message, self._handle = answer
        self.message = message and reword(message)
        self.cost = _native.plan_cost(self._handle) if self._handle else math.inf
        self.piece = piece
        self._frame = frame
        self._scene = scene
        self._unpickled = b""

    def _packed(self) -> bytes:
        return _native.plan_rows(self._handle) if self._handle else self._unpickled

    def _rows(self) -> NDArray[np.void]:
        """The start, and then each move."""
        return np.frombuffer(self._packed(), _ROW)

    def __bool__(self) -> bool:
        return self.cost < math.inf

    @property
    def places(self) -> list[Place]:
        """Where the piece rests: its start, and then each landing."""
        return [Place(y, x, self.piece.poses[pose]) for x, y, pose, _, _ in self._rows().tolist()]

    @property
    def start(self) -> Place | None:
        """The place that the plan starts from."""
        return make_move(self.piece, *self._rows()[0].tolist()).to if self else None

    @property
    def end(self) -> Place | None:
        """The place that it ends at."""
        return make_move(self.piece, *self._rows()[-1].tolist()).to if self else None

    @property
    def moves(self) -> list[Move]:
        """The moves, in order."""
        return [make_move(self.piece, *row) for row in self._rows()[1:].tolist()]

    def _steps(self) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        """The position and the pose after each step, with rides and slides spelt out."""
        rows = self._rows()
        landings = np.column_stack([rows["y"], rows["x"]]).astype(np.intp)
        # The last offset is what the start and links find, as their move is -1.
        offsets = np.array([(dy, dx) for _, dx, dy in self.piece._moves] + [(0, 0)])[rows["move"]]
        travel = np.abs(np.diff(landings, axis=0, prepend=landings[:1])).sum(axis=1)
        stride = np.abs(offsets).sum(axis=1)
        counts = np.where(stride > 0, travel // stride.clip(min=1), 1)
        moves = np.repeat(np.arange(len(rows)), counts)
        steps_left = np.cumsum(counts)[moves] - 1 - np.arange(len(moves))
        return landings[moves] - offsets[moves] * steps_left[:, np.newaxis], rows["pose"][moves]

    @property
    def path(self) -> NDArray[np.intp]:
        """(row, column) after every step, from the start on, with the shape (n, 2)."""
        return self._steps()[0]

    @property
    def index(self) -> Index:
        """The path as an index: `array[plan.index]` gives the values along it."""
        path = self.path
        return path[:, 0], path[:, 1]

    @property
    def covered(self) -> Index:
        """An index of each cell that the piece's footprint covers after some step, once."""
        path, poses = self._steps()
        parts = [
            (path[poses == pose, np.newaxis] + self.piece.footprint(name)).reshape(-1, 2)
            for pose, name in enumerate(self.piece.poses)
        ]
        cells = np.unique(np.concatenate(parts), axis=0)
        return cells[:, 0], cells[:, 1]

    @property
    def metres(self) -> NDArray[np.float64]:
        """(x, y) in metres of each of `places`, with the shape (n, 2)."""
        points = [self._frame.metres(column, row) for row, column, _ in self.places]
        return np.array(points, np.float64).reshape(-1, 2)

    def picture(
        self,
        *,
        animate: bool = False,
        obstacles: Places | None = None,
        title: str | None = None,
        area: Area | None = None,
    ) -> Picture:
        """The plan on its map, as the map was then. `obstacles` marks what Planner.why gives."""
        if self._scene is None:
            raise BadInputError("a plan from a pickle or a MapStack has no map to be drawn on")
        scene = self._scene._replace(plan=self._handle)
        return Picture(scene, obstacles=obstacles, title=title, area=area, animate=animate)

    def _repr_svg_(self) -> str | None:
        return self.picture(title=self._summary()).svg() if self._scene else None

    def __getstate__(self) -> dict[str, Any]:
        """Leaves the map behind, so that a worker's answers are small."""
        return vars(self) | {"_handle": None, "_scene": None, "_unpickled": self._packed()}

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
