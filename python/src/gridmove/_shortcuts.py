"""One-line calls: a single plan, and the two contest puzzles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Unpack

from numpy.typing import ArrayLike

from ._map import Map
from ._piece import PieceLike
from ._places import Cell, Places
from ._plan import Plan
from ._planner import MapLike, Planner
from ._query import QueryOptions


def solve(
    map: MapLike,
    start: Places | None = None,
    goal: Places | None = None,
    piece: PieceLike = "walker",
    *,
    nearest: bool = False,
    smooth: bool = False,
    **options: Unpack[QueryOptions],
) -> Plan:
    """A cheapest plan on a Map or on rows of text. For many questions, keep a Planner."""
    return Planner(map, piece).solve(start, goal, nearest=nearest, smooth=smooth, **options)


def _moves(plan: Plan) -> int:
    return int(plan.cost) if plan else -1


def judge_castle(grid: Iterable[str], start: Cell, goal: Cell) -> int:
    """Castle on the Grid: a rook's fewest moves on rows of "." and "X", or -1.

    The start counts as free.
    """
    map = Map(grid)
    map.set_cells(start, cost=1)
    return _moves(solve(map, start, goal, "rook"))


def judge_blocks(board: ArrayLike) -> int:
    """Moving Blocks: a domino's fewest moves until it covers the bottom-right cell, or -1.

    It starts at the top left, horizontal. A 1 is a wall.
    """
    map = Map.from_walls(board)
    rows, columns = map.shape[-2:]
    return _moves(solve(map, (0, 0, "horizontal"), (rows - 1, columns - 1), "domino"))
