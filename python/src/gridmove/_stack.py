"""Many small maps of one shape, searched in one call."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._batch import Answers, Batch, gather, one_each, share_of, spread
from ._errors import BadInputError
from ._frame import Frame, make_frame
from ._grids import Grids, Kind
from ._packed import Query
from ._piece import Piece, PieceLike, as_piece
from ._places import BARE, Places
from ._plan import Plan
from ._query import QueryOptions, Setting, make_query

_CELLS_PER_SHARE = 1 << 18  # few enough that their packed copy stays in the processor's cache


class MapStack:
    """Maps of one shape, in an array of (maps, rows, columns), which is read at each question.

    Make one with from_walls, from_costs or from_kinds, whose cells mean what Map's do. Each map
    has one start or goal: give as many as there are maps, or one for all.
    """

    def __init__(self, grids: Grids) -> None:
        if not isinstance(grids, Grids):
            raise TypeError("say what the cells are: MapStack.from_walls or MapStack.from_costs")
        self._grids = grids

    @classmethod
    def from_walls(cls, walls: ArrayLike) -> Self:
        """0 or False is free, and anything else a wall."""
        return cls(Grids(walls, "walls", "map"))

    @classmethod
    def from_costs(cls, costs: ArrayLike) -> Self:
        """Each number is the cost of its cell; 0 or inf is a wall."""
        return cls(Grids(costs, "costs", "map"))

    @classmethod
    def from_kinds(cls, cells: ArrayLike, legend: Mapping[int, float | Kind]) -> Self:
        """`legend` gives each number a Kind or a cost."""
        return cls(Grids(cells, dict(legend), "map"))

    @property
    def shape(self) -> tuple[int, int, int]:
        """(maps, rows, columns)."""
        return len(self), self._grids.shape[0], self._grids.shape[1]

    def __len__(self) -> int:
        return len(self._grids.array)

    @property
    def _frame(self) -> Frame:
        return make_frame(self._grids.shape, None, (0, 0))

    def _query(
        self, piece: Piece, starts: Places | None, goals: Places | None, options: QueryOptions
    ) -> Query:
        query = make_query(Setting(self._frame, piece), starts, goals, options)
        if starts is not None:
            query = one_each(query, len(self), "start")
        return query if goals is None else one_each(query, len(self), "goal")

    def _ask(
        self,
        piece: Piece,
        query: Query,
        question: tuple[str, int],
        costs: NDArray[np.float64],
        threads: int | None,
    ) -> list[Answers]:
        def work(whole: Query, start: int, stop: int) -> Answers:
            grids, share = self._grids.pack(start, stop), share_of(whole, slice(start, stop))
            return _native.stack_batch(grids, piece._handle, share, *question, costs[start:stop])

        count, rows, columns = self.shape
        return spread(work, query, count, threads, _CELLS_PER_SHARE // (rows * columns))

    def fields(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        piece: PieceLike = "walker",
        *,
        pose: str | None = None,
        threads: int | None = None,
        out: NDArray[np.float64] | None = None,
        **options: Unpack[QueryOptions],
    ) -> NDArray[np.float64]:
        """Field.costs(pose) on each map, from `start` or to `goal`, in a new array or in `out`."""
        if (start is None and options.get("start_grid") is None) == (
            goal is None and options.get("goal_grid") is None
        ):
            raise BadInputError("a field needs start=... or goal=..., and not both")
        piece = as_piece(piece, self._frame)
        query = self._query(piece, start, goal, options)
        costs = np.empty(self.shape) if out is None else self._check_out(out)
        self._ask(piece, query, ("field", piece._find_pose(pose)), costs, threads)
        return costs

    def _check_out(self, out: NDArray[np.float64]) -> NDArray[np.float64]:
        if not isinstance(out, np.ndarray) or out.dtype != np.float64:
            raise TypeError("out must be an array of float64")
        if out.shape != self.shape or not out.flags.carray:
            raise BadInputError(f"out must be writable, in C order and of the shape {self.shape}")
        return out

    def batch(
        self,
        starts: Places,
        goals: Places | None,
        piece: PieceLike = "walker",
        *,
        plans: bool = False,
        nearest: bool = False,
        threads: int | None = None,
        **options: Unpack[QueryOptions],
    ) -> Batch:
        """One query on each map."""
        piece = as_piece(piece, self._frame)
        query = self._query(piece, starts, goals, options)._replace(nearest=nearest)
        costs = np.empty(len(self))
        answers = self._ask(piece, query, ("plan" if plans else "cost", BARE), costs, threads)
        make_plan = functools.partial(Plan, piece=piece, frame=self._frame, scene=None)
        return gather(costs, answers, make_plan if plans else None)

    def __repr__(self) -> str:
        return f"<MapStack of shape {self.shape}>"
