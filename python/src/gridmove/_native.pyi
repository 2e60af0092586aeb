"""The C extension. It is private, and counts as the library does: x, then y."""

from collections.abc import Callable
from typing import Final, Literal, TypeAlias, final, type_check_only

import numpy as np
from numpy.typing import NDArray

@final
@type_check_only
class MapHandle: ...

@final
@type_check_only
class PieceHandle: ...

@final
@type_check_only
class PlannerHandle: ...

@final
@type_check_only
class PlanHandle: ...

@final
@type_check_only
class FieldHandle: ...

@final
@type_check_only
class LandmarksHandle: ...

@final
@type_check_only
class UnitsHandle: ...

@final
@type_check_only
class LoanHandle: ...

@final
@type_check_only
class SearchHandle: ...

_Costs: TypeAlias = NDArray[np.float64]
_Numbers: TypeAlias = NDArray[np.intc]
_Rect: TypeAlias = tuple[int, int, int, int]
_Place: TypeAlias = tuple[int, int, int]
_Kind: TypeAlias = tuple[bytes, float, int]
_Frame: TypeAlias = tuple[float, float, float, int, int, int, bool, int]
_Grids: TypeAlias = tuple[str, bytes, int, int, int, tuple[_Kind, ...]]
_Query: TypeAlias = tuple[object, ...]  # a Query of _packed.py
_Layered: TypeAlias = tuple[bytes, bytes]  # some items, and their layers
_Plan: TypeAlias = tuple[str, str, PlanHandle | None]
_Field: TypeAlias = tuple[str, str, FieldHandle | None]
_Answers: TypeAlias = tuple[bytes, list[PlanHandle | None]]

VERSION: Final[str]
MAX_SIDE: Final[int]
MAX_CELLS: Final[int]
MAX_KINDS: Final[int]
MAX_COST: Final[float]
PIECES: Final[list[str]]
FORMATS: Final[list[str]]
STATUSES: Final[list[str]]

def map_new(grids: _Grids, /) -> MapHandle: ...
def map_stack(layers: tuple[MapHandle, ...], wrap: bool, /) -> MapHandle: ...
def map_read(
    source: bytes, is_path: bool, options: tuple[object, ...], /
) -> tuple[
    MapHandle,
    _Frame,
    str,
    str,
    list[str],
    _Layered,
    _Layered,
    list[tuple[str, int, int, int, float]],
    list[tuple[str, float]],
]: ...
def costmap_kinds(unknown: int, /) -> list[_Kind]: ...
def map_pin(map: MapHandle, /) -> object | None: ...  # None while an edit has a claim
def map_claim(map: MapHandle, /) -> object | None: ...  # None if this thread must not wait
def map_in_use(map: MapHandle, /) -> bool: ...  # if so, edits raise BusyError
def forget_other_threads() -> None: ...
def map_paste(
    map: MapHandle,
    area: _Rect,
    layer: int,
    kinds: tuple[_Kind, ...],
    cells: bytes,
    costs: bytes,
    heights: bytes,
    mask: bytes,
    spare_walls: bool,
    keep_symbols: bool,
    /,
) -> None: ...
def map_inflate(map: MapHandle, inflation: tuple[float, float, float, float], /) -> None: ...
def map_set_fence(
    map: MapHandle, fence: tuple[int, int, int, int, int], present: bool, /
) -> None: ...
def map_set_link(
    map: MapHandle, link: tuple[int, int, int, int, float, int, int], present: bool, /
) -> None: ...
def map_describe(map: MapHandle, /) -> tuple[tuple[int, int, int], bool]: ...  # size, wraps
def map_cells(
    map: MapHandle, area: _Rect, layer: int, with_costs: bool, /
) -> tuple[list[_Kind], bytes, bytes] | None: ...
def map_heights(map: MapHandle, area: _Rect, layer: int, /) -> bytes | None: ...
def map_has_symbol(map: MapHandle, symbol: bytes, cost: float, /) -> bool: ...
def map_fences(map: MapHandle, /) -> _Layered: ...
def map_links(map: MapHandle, /) -> _Layered: ...
def map_wall_count(map: MapHandle, /) -> int: ...
def map_sees(map: MapHandle, ax: int, ay: int, bx: int, by: int, layer: int, /) -> bool: ...
def frame_cell(frame: _Frame, x: float, y: float, /) -> tuple[int, int]: ...
def frame_point(frame: _Frame, x: int, y: int, /) -> tuple[float, float]: ...
def frame_cover(frame: _Frame, corners: bytes, /) -> bytes: ...
def piece_parse(
    text: bytes,
    resolution: float = 0,
    footprint: str | None = None,
    reverse: bool = True,
    environment: str | None = None,
    /,
) -> PieceHandle: ...
def piece_named(name: str, resolution: float, /) -> PieceHandle: ...
def piece_describe(
    piece: PieceHandle, /
) -> tuple[
    str, str, list[tuple[str, bytes, float]], list[tuple[str, int, int, int]], list[str]
]: ...
def piece_rules(
    piece: PieceHandle, /
) -> tuple[list[tuple[str, int, int, int]], list[str], list[str], bool]: ...
def piece_find_pose(piece: PieceHandle, name: str, /) -> int: ...
def piece_find_counter(piece: PieceHandle, name: str, /) -> int: ...
def piece_find_heading(piece: PieceHandle, angle: float, /) -> int: ...
def units_new(map: MapHandle, /) -> UnitsHandle: ...
def units_lend(units: UnitsHandle, /) -> LoanHandle: ...
def units_set(
    units: UnitsHandle,
    id: int,
    piece: PieceHandle | None = ...,
    place: _Place = ...,
    layer: int = 0,
    team: int = 0,
    control: int = 0,
    /,
) -> None: ...  # BusyError while they are lent
def units_at(units: UnitsHandle, x: int, y: int, layer: int, /) -> int: ...
def planner_new(map: MapHandle, piece: PieceHandle, /) -> PlannerHandle: ...
def planner_solve(planner: PlannerHandle, query: _Query, /) -> _Plan: ...
def planner_cost(planner: PlannerHandle, query: _Query, /) -> float: ...
def planner_field(planner: PlannerHandle, query: _Query, /) -> _Field: ...
def planner_count(
    planner: PlannerHandle, query: _Query, /
) -> int | Literal["infinite", "overflow"]: ...
def planner_why(planner: PlannerHandle, query: _Query, /) -> _Layered | None: ...
def planner_plans(
    planner: PlannerHandle, query: _Query, capacity: int, /
) -> tuple[str, int, list[PlanHandle]]: ...
def planner_moves(
    planner: PlannerHandle, query: _Query, capacity: int, /
) -> tuple[str, int, list[PlanHandle]]: ...
def planner_traps(
    planner: PlannerHandle, query: _Query, most: int, /
) -> tuple[str, int, bytes]: ...
def planner_smooth(planner: PlannerHandle, query: _Query, plan: PlanHandle, /) -> bytes: ...
def planner_prepare(
    planner: PlannerHandle,
    sample: _Query,
    queries: int,
    progress: Callable[[float], object] | None,
    /,
) -> LandmarksHandle | None: ...
def planner_use(planner: PlannerHandle, landmarks: LandmarksHandle | None, /) -> None: ...
def planner_batch(
    planner: PlannerHandle, query: _Query, question: str, costs: _Costs, /
) -> _Answers: ...
def stack_batch(
    grids: _Grids, piece: PieceHandle, query: _Query, question: str, pose: int, costs: _Costs, /
) -> _Answers: ...
def search_new(planner: PlannerHandle, query: _Query, lasting: _Query, /) -> SearchHandle: ...
def search_solve(search: SearchHandle, /) -> _Plan: ...
def search_field(search: SearchHandle, /) -> _Field: ...
def plan_costs(plan: PlanHandle, /) -> tuple[float, float]: ...  # its own, and what remains
def plan_first_move(
    plan: PlanHandle, /
) -> tuple[int, int, int, int, bytes, int, float, int] | None: ...
def plan_rows(plan: PlanHandle, /) -> bytes: ...
def plan_states(plan: PlanHandle, /) -> bytes: ...
def plan_path(plan: PlanHandle, frame: _Frame, step: float, /) -> bytes: ...
def plan_check(
    map: MapHandle, piece: PieceHandle, query: _Query, rows: bytes, states: bytes, cost: float, /
) -> tuple[str, str, int]: ...
def field_bounds(field: FieldHandle, /) -> _Rect: ...
def field_read(
    field: FieldHandle,
    area: _Rect,
    layer: int,
    pose: int,
    costs: _Costs,
    moves: _Numbers = ...,
    neighbours: _Numbers = ...,
    ends: _Numbers = ...,
    /,
) -> None: ...
def field_cost(field: FieldHandle, place: _Place, layer: int, counters: bytes, /) -> float: ...
def field_plan(
    field: FieldHandle, place: _Place, layer: int, counters: bytes, most: int, /
) -> _Plan: ...
def draw(
    parts: tuple[MapHandle | None, PieceHandle | None, PlanHandle | None, FieldHandle | None],
    query: _Query,
    frame: _Frame,
    field_pose: int,
    obstacles: bytes,
    obstacle_layers: bytes,
    waypoints: bytes,
    title: str | None,
    area: _Rect,
    layer: int,
    animate: bool,
    png: bool,
    /,
) -> bytes: ...
