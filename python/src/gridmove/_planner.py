"""Planners: the questions about one piece on one map."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native, _turns
from ._batch import Answers, Batch, across, gather, one_each, share_of, spread
from ._errors import BadInputError, IllegalPlanError, brief, read_count, warn
from ._field import Field
from ._map import Map
from ._packed import Query, place_count
from ._picture import Scene
from ._piece import Piece, PieceLike, as_piece, warn_of_body_in_cells
from ._places import Cell, Place, Places, unpack_cells
from ._plan import Move, Plan, first_move
from ._query import QueryOptions, Setting, WorldOptions, make_query, plain_query
from ._search import Search, Searcher
from ._units import Units

MapLike: TypeAlias = Map | Iterable[str]
Progress: TypeAlias = Callable[[float], object]

_SAMPLE_SIZE = 64  # of the queries that the library judges preparation by
_USUAL_MOVES = 64  # room for so many legal moves is tried first
_MOST_PLANS = 1 << 20
_ALWAYS_KNOWN = ("any-wall", "inscribed")  # every vehicle prices the second, whatever the map


class Moves(list[Move]):
    """The legal moves from a place."""

    status: str = "found"
    """Or "start_blocked" if the piece does not fit there, which is not the same as being stuck."""


@dataclass(frozen=True)
class Traps:
    """The states that can be reached, and from which no goal can."""

    count: int
    places: list[Place]
    """The cheapest of them to reach."""
    status: str
    """Either "found", or "start_blocked" if no start fits and so nothing was searched."""


class _Prepared(NamedTuple):
    landmarks: _native.LandmarksHandle
    edits: int  # that the map had had


class _Turn:
    """A `with` block's own native planner, during which the map cannot be edited.

    A batch has `pinned` the map for all its threads, which must not queue behind a waiting edit.
    """

    __slots__ = ("_handle", "_landmarks", "_pin", "_pinned", "_planner")

    def __init__(
        self,
        planner: Planner,
        pinned: bool = False,
        landmarks: _native.LandmarksHandle | None = None,
    ) -> None:
        self._planner = planner
        self._pinned = pinned
        self._landmarks = landmarks

    def __enter__(self) -> _native.PlannerHandle:
        planner = self._planner
        map = planner._map._history.handle
        try:
            self._handle = planner._idle.pop()
        except IndexError:
            self._handle = _native.planner_new(map, planner._piece._handle)
        _native.planner_use(self._handle, self._landmarks or planner._landmarks())
        self._pin = None if self._pinned else _turns.pin(map)
        return self._handle

    def __exit__(self, *_: object) -> None:
        del self._pin
        if self._landmarks:
            _native.planner_use(self._handle, None)
        self._planner._idle.append(self._handle)


def _as_number(symbol: str) -> float:
    try:
        return float(symbol)
    except ValueError:
        return math.nan


def _warn_of_absent_terrain(map: Map, piece: Piece) -> None:
    absent = [
        symbol
        for symbol in dict.fromkeys(piece._terrain)
        if symbol not in _ALWAYS_KNOWN
        and not _native.map_has_symbol(map._history.handle, symbol.encode(), _as_number(symbol))
    ]
    if absent:
        warn(f"the piece has rules for what is nowhere in the map: {brief(absent)[1:-1]}")


class Planner:
    """Answers questions about one piece on one map, and follows the map's edits.

    Keep it: later questions reuse its memory. Threads may share it, and then search side by side.
    Wherever a start or a goal is asked for, several may be given, and the best is taken.
    """

    def __init__(self, map: MapLike, piece: PieceLike = "walker") -> None:
        if not isinstance(map, Map):
            map = Map(map, piece=piece if isinstance(piece, Piece) else None)
        self._adopt(map, as_piece(piece, map._frame))
        if self._piece._terrain:
            _warn_of_absent_terrain(map, self._piece)
        if map._frame.resolution and isinstance(piece, str):
            warn_of_body_in_cells(piece)
        if map._frame.layout and not self._piece._is_hexagonal:
            warn(f"the map is hexagonal, but the piece {self._piece.name!r} is not; try 'hex'")

    def _adopt(self, map: Map, piece: Piece) -> None:
        self._map, self._piece = map, piece
        self._setting = Setting(map._frame, piece, map.places)
        self._idle = [_native.planner_new(map._history.handle, piece._handle)]
        self._prepared: _Prepared | None = None
        self._searcher: Searcher | None = None
        self._paused_grids: dict[_native.PlannerHandle, tuple[bytes, bytes]] = {}

    @property
    def map(self) -> Map:
        """The map, which may be edited between questions."""
        return self._map

    @property
    def piece(self) -> Piece:
        """The piece."""
        return self._piece

    def _query(self, start: Places | None, goal: Places | None, options: QueryOptions) -> Query:
        return make_query(self._setting, start, goal, options)

    def _marked(self, name: Literal["start", "end"]) -> Places:
        """An SBPL environment's start and end have headings too."""
        if self._map._settings:
            return self._setting.named(name)
        return self._map.starts if name == "start" else self._map.goals

    def _start(self, start: Places | None, options: QueryOptions) -> Places | None:
        if start is not None or options.get("start_grid") is not None:
            return start
        units, unit = options.get("units"), options.get("unit")
        if isinstance(units, Units) and unit is not None:
            return units._place_of(unit)
        return self._marked("start")

    def _from(self, start: Places | None, goal: Places | None, options: QueryOptions) -> Query:
        query = self._query(self._start(start, options), goal, options)
        if not (query.starts or query.start_grid):
            raise BadInputError("there is no start: give one, or mark it S in a text map")
        return query

    def _between(self, start: Places | None, goal: Places | None, options: QueryOptions) -> Query:
        if not options and (plain := plain_query(self._setting, start, goal)):
            return plain
        if goal is None and options.get("goal_grid") is None:
            goal = self._marked("end")
        query = self._from(start, goal, options)
        needs_none = query.visits or query.via or query.lenient or self._piece._has_goal
        if not (query.goals or query.goal_grid or needs_none):
            raise BadInputError("there is no goal: give one, or mark it G in a text map")
        return query

    def _one_end(self, start: Places | None, goal: Places | None, options: QueryOptions) -> Query:
        is_to_goals = goal is not None or options.get("goal_grid") is not None
        query = self._query(start if is_to_goals else self._start(start, options), goal, options)
        has_goals = query.goals or query.goal_grid or (is_to_goals and query.lenient)
        if bool(query.starts or query.start_grid) == bool(has_goals):
            raise BadInputError("a field needs start=... or goal=..., and not both")
        return query

    def _scene(self, query: Query) -> Scene:
        return Scene(self._map._history.now(), self._piece._handle, query.kept())

    def _resumable(self, planner: _native.PlannerHandle, query: Query) -> Query:
        """The library knows a paused query's grids by their address, so equal ones keep theirs."""
        grids = query.start_grid, query.goal_grid
        if self._paused_grids.get(planner) != grids:
            self._paused_grids[planner] = grids
        start_grid, goal_grid = self._paused_grids[planner]
        return query._replace(start_grid=start_grid, goal_grid=goal_grid)

    def solve(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        *,
        nearest: bool = False,
        smooth: bool = False,
        work_limit: int | None = None,
        **options: Unpack[QueryOptions],
    ) -> Plan:
        """A cheapest plan. With `nearest`, one that gets close where no goal can be met.

        `smooth` gives the plan its `waypoints`. After about `work_limit` tiles of 16x16 cells the
        status is "paused"; repeat the call to go on, or see `search`.
        """
        query = self._between(start, goal, options)
        if nearest:
            query = query._replace(nearest=True)
        if work_limit is not None:
            query = query._replace(work_limit=read_count(work_limit, "work_limit", 1, 1 << 62))
        with _Turn(self) as planner:
            if query.work_limit and (query.start_grid or query.goal_grid):
                query = self._resumable(planner, query)
            answer = _native.planner_solve(planner, query)
            plan = Plan(answer, self._piece, self._map._frame, self._scene(query))
            if smooth and answer[2]:
                plan._waypoints = _native.planner_smooth(planner, query, answer[2])
            return plan

    def search(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        *,
        work_limit: int,
        nearest: bool = False,
        **options: Unpack[QueryOptions],
    ) -> Search:
        """Begins a search that does `work_limit` of work in each call, and always finishes.

        It is for a plan or, with only one end, for a field. The map's marks stand in only if
        neither end is given.
        """
        ends = start, goal, options.get("start_grid"), options.get("goal_grid"), options.get("unit")
        if all(end is None for end in ends):
            query = self._between(start, goal, options)
        else:
            start = start if options.get("unit") is None else self._start(start, options)
            query = self._query(start, goal, options)
        limit = read_count(work_limit, "work_limit", 1, 1 << 62)
        self._searcher = self._searcher or Searcher(
            self._map._history, self._map._frame, self._piece
        )
        return Search(self._searcher, query._replace(nearest=bool(nearest), work_limit=limit))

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

    def plans(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        *,
        most: int,
        **options: Unpack[QueryOptions],
    ) -> list[Plan]:
        """Up to `most` different cheapest plans."""
        if read_count(most, "most", 1, _MOST_PLANS + 1) > _MOST_PLANS:
            raise BadInputError(f"most must be {_MOST_PLANS} or less, not {most}")
        query = self._between(start, goal, options)
        with _Turn(self) as planner:
            *_, handles = _native.planner_plans(planner, query, most)
            scene = self._scene(query)
        return [Plan(("found", "", plan), self._piece, self._map._frame, scene) for plan in handles]

    def moves(self, start: Places | None = None, **options: Unpack[QueryOptions]) -> Moves:
        """The legal moves from a place."""
        query = self._from(start, None, options)
        with _Turn(self) as planner:
            status, count, handles = _native.planner_moves(planner, query, _USUAL_MOVES)
            if count > len(handles):
                *_, handles = _native.planner_moves(planner, query, count)
        moves = Moves(
            move for plan in handles if (move := first_move(plan, self._piece, self._map._frame))
        )
        moves.status = status
        return moves

    def traps(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        *,
        most: int = 100,
        **options: Unpack[QueryOptions],
    ) -> Traps:
        """The states that can be reached and from which no goal can, of which `most` are listed."""
        query, most = self._between(start, goal, options), read_count(most, "most", 0, 1 << 31)
        with _Turn(self) as planner:
            status, count, packed = _native.planner_traps(planner, query, most)
        piece, has_layers = self._piece, self._map._frame.layers > 0
        rows = np.frombuffer(packed, np.int32).reshape(-1, 4 + len(piece.counters)).tolist()
        return Traps(
            count,
            [
                piece._place(x, y, pose, z if has_layers else None, values)
                for x, y, pose, z, *values in rows
            ],
            status,
        )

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
        return None if walls is None else unpack_cells(*walls, self._map.shape)

    def field(
        self,
        start: Places | None = None,
        goal: Places | None = None,
        **options: Unpack[QueryOptions],
    ) -> Field:
        """The cost to everywhere from `start`, or from everywhere to `goal`."""
        query = self._one_end(start, goal, options)
        with _Turn(self) as planner:
            answer = _native.planner_field(planner, query)
            return Field(answer, self._piece, self._map._frame, self._scene(query))

    def range(
        self, start: Places | None, max_cost: float, **options: Unpack[WorldOptions]
    ) -> Field:
        """Where the piece can go for `max_cost` or less. Its time depends on that, not the map."""
        return self.field(start, None, max_cost=max_cost, **options)

    def check(
        self,
        plan: Plan,
        start: Places | None = None,
        goal: Places | None = None,
        **options: Unpack[QueryOptions],
    ) -> None:
        """Raises IllegalPlanError unless the plan is legal, at its costs, on the map as it is.

        It must also meet any start and goal that are given, and pay their costs.
        """
        if not isinstance(plan, Plan):
            raise TypeError(f"expected a Plan, not {brief(plan)}")
        if not plan:
            raise IllegalPlanError(f"there is no plan to check: its status is {plan.status}")
        if plan.piece != self._piece:
            raise IllegalPlanError(f"the plan is for another piece, {plan.piece.name}")
        map, query = self._map._history.handle, self._query(start, goal, options)
        status, message, move = _native.plan_check(
            map, self._piece._handle, query, plan._packed(), plan._packed_states(), plan.cost
        )
        if status != "found":
            error = IllegalPlanError(message)
            error.move = move if move < len(plan._rows()) - 1 else None
            raise error

    def _landmarks(self) -> _native.LandmarksHandle | None:
        """What `prepare` built, until the map is edited."""
        prepared = self._prepared
        if prepared and prepared.edits != self._map._history.edits:
            prepared = self._prepared = None
        return prepared.landmarks if prepared else None

    def _prepare(
        self, query: Query, count: int, progress: Progress | None = None
    ) -> _native.LandmarksHandle | None:
        pairs = min(place_count(query.starts), place_count(query.goals))
        sample = share_of(query, slice(0, pairs, -(-pairs // _SAMPLE_SIZE) or 1))
        with _Turn(self) as planner:
            landmarks = _native.planner_prepare(planner, sample, count, progress)
        if progress is not None:
            progress(1.0)
        return landmarks

    def prepare(
        self,
        queries: int,
        starts: Places | None = None,
        goals: Places | None = None,
        *,
        progress: Progress | None = None,
        cancel: Callable[[], object] | None = None,
    ) -> bool:
        """Builds what speeds up about so many queries, if that pays, and says whether it did.

        It lasts until the map is edited. `starts` and `goals` may be some of the queries, to judge
        by. `progress` is told the share that is done, now and then, and 1 at the end.
        """
        query = self._query(starts, goals, {"cancel": cancel})
        pin = _turns.pin(self._map._history.handle)
        try:
            landmarks = self._prepare(query, read_count(queries, "queries", 0, 1 << 62), progress)
            self._prepared = _Prepared(landmarks, self._map._history.edits) if landmarks else None
        finally:
            del pin  # a traceback would keep it
        return landmarks is not None

    def batch(
        self,
        starts: Places,
        goals: Places | None,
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
        count = place_count(query.starts)
        if goals is not None:
            count = place_count(query.goals) if count == 1 else count
            query = one_each(one_each(query, count, "start"), count, "goal")
        costs = np.empty(count)
        question = "plan" if plans else "cost"

        def work(whole: Query, start: int, stop: int) -> Answers:
            with _Turn(self, True, landmarks) as planner:
                share = share_of(whole, slice(start, stop))
                return _native.planner_batch(planner, share, question, costs[start:stop])

        pin = _turns.pin(self._map._history.handle)
        try:
            is_wanted = prepare and count > 1 and query.goals and not self._landmarks()
            landmarks = self._prepare(query, count) if is_wanted else None
            answers = spread(work, query, count, threads, count)
            scene = self._scene(share_of(query, slice(0)))
        finally:
            del pin  # a traceback would keep it
        make_plan = functools.partial(Plan, piece=self._piece, frame=self._map._frame, scene=scene)
        return gather(costs, answers, make_plan if plans else None)

    def matrix(
        self,
        starts: Places,
        goals: Places | None = None,
        *,
        prepare: bool = True,
        threads: int | None = None,
        **options: Unpack[QueryOptions],
    ) -> NDArray[np.float64]:
        """The cost from each start, a row, to each goal, a column. The default is the starts.

        `prepare` first builds what speeds up the rows, if it pays.
        """
        if options.get("start_grid") is not None or options.get("goal_grid") is not None:
            raise BadInputError("a matrix has a row and a column for listed places, and no grids")
        starts = self._setting.spell_out(starts)
        query = self._query(starts, starts if goals is None else goals, options)
        costs = np.empty((place_count(query.starts), place_count(query.goals)))

        def work(whole: Query, start: int, stop: int) -> Answers:
            with _Turn(self, True, landmarks) as planner:
                share = share_of(whole, slice(start, stop), all_goals=True)
                return _native.planner_batch(planner, share, "matrix", costs[start:stop])

        pin = _turns.pin(self._map._history.handle)
        try:
            is_wanted = prepare and len(costs) > 1 and costs.size and not self._landmarks()
            landmarks = self._prepare(across(query), len(costs)) if is_wanted else None
            spread(work, query, len(costs) if costs.size else 0, threads, len(costs))
        finally:
            del pin
        return costs

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), self._map, self._piece)

    def __repr__(self) -> str:
        return f"<Planner of {self._piece.name} on {self._map!r}>"


def _restore(kind: type[Planner], map: Map, piece: Piece) -> Planner:
    """Without giving its warnings again."""
    planner = kind.__new__(kind)
    planner._adopt(map, piece)
    return planner
