"""Planners: the questions about one piece on one map."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native, _turns
from ._batch import Answers, Batch, gather, one_each, share_of, spread
from ._errors import BadInputError, IllegalPlanError, brief, reword
from ._field import Field
from ._map import Map
from ._picture import Scene
from ._piece import Piece, PieceLike, as_piece
from ._places import Cell, Places, unpack_cells
from ._plan import Plan
from ._query import Query, QueryOptions, make_query, place_count, place_range, read_count

MapLike: TypeAlias = Map | Iterable[str]

_SAMPLE_SIZE = 64  # of the queries that the library judges preparation by


class _Turn:
    """A `with` block's own native planner, during which the map cannot be edited.

    A batch has `pinned` the map for all its threads, which must not queue behind a waiting edit.
    """

    __slots__ = ("_handle", "_pin", "_pinned", "_planner")

    def __init__(self, planner: Planner, pinned: bool = False) -> None:
        self._planner = planner
        self._pinned = pinned

    def __enter__(self) -> _native.PlannerHandle:
        map = self._planner._map._history.handle
        try:
            self._handle = self._planner._idle.pop()
        except IndexError:
            self._handle = _native.planner_new(map, self._planner._piece._handle)
        self._pin = None if self._pinned else _turns.pin(map)
        return self._handle

    def __exit__(self, *_: object) -> None:
        del self._pin
        self._planner._idle.append(self._handle)


class Planner:
    """Answers questions about one piece on one map, and follows the map's edits.

    Keep it: later questions reuse its memory. Threads may share it, and then search side by side.
    Wherever a start or a goal is asked for, several may be given, and the best is taken.
    """

    def __init__(self, map: MapLike, piece: PieceLike = "walker") -> None:
        self._map = map if isinstance(map, Map) else Map(map)
        self._piece = as_piece(piece, self._map.resolution)
        self._idle = [_native.planner_new(self._map._history.handle, self._piece._handle)]

    @property
    def map(self) -> Map:
        """The map, which may be edited between questions."""
        return self._map

    @property
    def piece(self) -> Piece:
        """The piece."""
        return self._piece

    def _query(self, start: Places | None, goal: Places | None, options: QueryOptions) -> Query:
        return make_query(self._map.shape, self._piece._find_pose, start, goal, options)

    def _between(self, start: Places | None, goal: Places | None, options: QueryOptions) -> Query:
        start = self._map.starts if start is None else start
        query = self._query(start, self._map.goals if goal is None else goal, options)
        if not (query.starts and query.goals):
            role, mark = ("goal", "G") if query.starts else ("start", "S")
            raise BadInputError(f"there is no {role}: give one, or mark it {mark} in a text map")
        return query

    def _scene(self, query: Query) -> Scene:
        return Scene(self._map._history.now(), self._piece._handle, query.without_cancel())

    def solve(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        *,
        nearest: bool = False,
        work_limit: int | None = None,
        **options: Unpack[QueryOptions],
    ) -> Plan:
        """A cheapest plan. With `nearest`, one that gets close where no goal can be met.

        After about `work_limit` tiles of 16x16 cells the status is "paused"; repeat the call to
        go on.
        """
        query = self._between(start, goal, options)
        if nearest or work_limit is not None:
            limit = 0 if work_limit is None else read_count(work_limit, "work_limit", 1, 1 << 62)
            query = query._replace(nearest=nearest, work_limit=limit)
        with _Turn(self) as planner:
            answer = _native.planner_solve(planner, query)
            return Plan(answer, self._piece, self._map._frame, self._scene(query))

    def cost(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        **options: Unpack[QueryOptions],
    ) -> float:
        """The cost of a cheapest plan, or inf."""
        query = self._between(start, goal, options)
        with _Turn(self) as planner:
            return _native.planner_cost(planner, query)

    def count(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        **options: Unpack[QueryOptions],
    ) -> int | Literal["infinite", "overflow"]:
        """How many cheapest plans there are: "infinite" with a free cycle, "overflow" at 2**64."""
        query = self._between(start, goal, options)
        with _Turn(self) as planner:
            return _native.planner_count(planner, query)

    def why(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        **options: Unpack[QueryOptions],
    ) -> list[Cell] | None:
        """Walls whose removal gives a plan, none of them spare; None if no removal would."""
        query = self._between(start, goal, options)
        with _Turn(self) as planner:
            walls = _native.planner_why(planner, query)
        return None if walls is None else unpack_cells(walls)

    def field(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        **options: Unpack[QueryOptions],
    ) -> Field:
        """The cost to everywhere from `start`, or from everywhere to `goal`."""
        if start is None and goal is None:
            start = self._map.starts
        query = self._query(start, goal, options)
        if bool(query.starts) == bool(query.goals):
            raise BadInputError("a field needs start=... or goal=..., and not both")
        with _Turn(self) as planner:
            return Field(planner, query, self._piece, self._map._frame, self._map._history.now())

    def range(
        self,
        start: Places,
        max_cost: float,
        *,
        blockers: Places | None = None,
        allies: Places | None = None,
        stops: Places | None = None,
    ) -> Field:
        """Where the piece can go for `max_cost` or less. Its time depends on that, not the map."""
        return self.field(start, max_cost=max_cost, blockers=blockers, allies=allies, stops=stops)

    def check(self, plan: Plan, **options: Unpack[QueryOptions]) -> None:
        """Raises IllegalPlanError unless the plan is legal, at its costs, on the map as it is."""
        if not isinstance(plan, Plan):
            raise TypeError(f"expected a Plan, not {brief(plan)}")
        if not plan:
            raise IllegalPlanError(f"there is no plan to check: its status is {plan.status}")
        if plan.piece != self._piece:
            raise IllegalPlanError(f"the plan is for another piece, {plan.piece.name}")
        map, query = self._map._history.handle, self._query(None, None, options)
        status, message, move = _native.plan_check(
            map, self._piece._handle, query, plan._packed(), plan.cost
        )
        if status != "found":
            error = IllegalPlanError(reword(message))
            error.move = move if move < len(plan._rows()) - 1 else None
            raise error

    def batch(
        self,
        starts: Places,
        goals: Places,
        *,
        plans: bool = False,
        nearest: bool = False,
        prepare: bool = True,
        threads: int | None = None,
        **options: Unpack[QueryOptions],
    ) -> Batch:
        """One query from each start to the goal beside it, on every core or on `threads`.

        One place serves for all. `prepare` first builds what speeds up many queries, if it pays;
        another of several cheapest plans may then be given.
        """
        query = self._query(starts, goals, options)._replace(nearest=nearest)
        count = place_count(query.goals if place_count(query.starts) == 1 else query.starts)
        query = query._replace(
            starts=one_each(query.starts, count, "start"),
            goals=one_each(query.goals, count, "goal"),
        )
        costs = np.empty(count)
        question = "plan" if plans else "cost"

        def work(whole: Query, start: int, stop: int) -> Answers:
            with _Turn(self, pinned=True) as planner:
                share = share_of(whole, start, stop)
                return _native.planner_batch(planner, share, question, landmarks, costs[start:stop])

        pin = _turns.pin(self._map._history.handle)
        try:
            landmarks = self._prepare(query, count) if prepare and count > 1 else None
            answers = spread(work, query, count, threads, count)
            scene = self._scene(query._replace(starts=b"", goals=b""))
        finally:
            del pin  # a traceback would keep it
        make_plan = functools.partial(Plan, piece=self._piece, frame=self._map._frame, scene=scene)
        return gather(costs, answers, make_plan if plans else None)

    def _prepare(self, query: Query, count: int) -> _native.LandmarksHandle | None:
        chosen = range(0, count, -(-count // _SAMPLE_SIZE))
        starts = b"".join(place_range(query.starts, i, i + 1) for i in chosen)
        goals = b"".join(place_range(query.goals, i, i + 1) for i in chosen)
        with _Turn(self) as planner:
            sample = query._replace(starts=starts, goals=goals)
            return _native.planner_prepare(planner, sample, count)

    def matrix(
        self,
        starts: Places,
        goals: Places | None = None,
        *,
        threads: int | None = None,
        **options: Unpack[QueryOptions],
    ) -> NDArray[np.float64]:
        """The cost from each start, a row, to each goal, a column. The default is the starts."""
        query = self._query(starts, goals, options)
        if goals is None:
            query = query._replace(goals=query.starts)
        costs = np.empty((place_count(query.starts), place_count(query.goals)))

        def work(whole: Query, start: int, stop: int) -> Answers:
            with _Turn(self, pinned=True) as planner:
                share = whole._replace(starts=place_range(whole.starts, start, stop))
                return _native.planner_batch(planner, share, "matrix", None, costs[start:stop])

        pin = _turns.pin(self._map._history.handle)
        try:
            spread(work, query, len(costs) if costs.size else 0, threads, len(costs))
        finally:
            del pin
        return costs

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._map, self._piece)

    def __repr__(self) -> str:
        return f"<Planner of {self._piece.name} on {self._map!r}>"
