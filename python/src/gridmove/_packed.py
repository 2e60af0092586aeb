"""A query and its units as the extension reads them, and as a result keeps them.

Pickles hold these tuples by position, so a new field goes at the end and has a default.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

from . import _native
from ._places import PLACE, Shape


class _Body(Protocol):
    _handle: _native.PieceHandle


class Unit(NamedTuple):
    """A gm_unit."""

    piece: _Body | None
    place: tuple[int, int, int]
    layer: int
    team: int
    control: int

    def put_in(self, units: _native.UnitsHandle, id: int) -> None:
        """Adds it to a native set, or moves it there."""
        piece = self.piece._handle if self.piece else None
        _native.units_set(units, id, piece, self.place, self.layer, self.team, self.control)


class Roster(NamedTuple):
    """The units on a map of some shape, by id."""

    shape: Shape
    units: dict[int, Unit]

    def build(self) -> _native.UnitsHandle:
        """A native set of them."""
        *layers, rows, columns = self.shape
        blank = _native.map_new(("walls", bytes(rows * columns), 1, columns, rows, ()))
        made = _native.units_new(
            _native.map_stack((blank,) * layers[0], False) if layers else blank
        )
        for id, unit in self.units.items():
            unit.put_in(made, id)
        return made


class Query(NamedTuple):
    """A gm_query. Empty bytes are no array."""

    starts: bytes = b""
    goals: bytes = b""
    blockers: bytes = b""
    allies: bytes = b""
    stops: bytes = b""
    max_cost: float = -1.0
    within: int = 0
    nearest: bool = False
    work_limit: int = 0
    cancel: Callable[[], object] | None = None
    via: bytes = b""
    visits: bytes = b""
    start_layers: bytes = b""
    goal_layers: bytes = b""
    blocker_layers: bytes = b""
    ally_layers: bytes = b""
    stop_layers: bytes = b""
    via_layers: bytes = b""
    visit_layers: bytes = b""
    start_costs: bytes = b""
    goal_costs: bytes = b""
    start_grid: bytes = b""
    goal_grid: bytes = b""
    counters: bytes = b""
    units: _native.LoanHandle | None = None
    roster: Roster | None = None
    unit: int = -1
    team: int = 0
    friends: int = 1
    enemies: int = 0
    advance: float = -1.0
    tolerance: float = 0.0
    angle_tolerance: float = 0.0
    metric: int = 0
    ties: int = 0
    sight: bool = False
    keep_heading: bool = False
    lenient: bool = False

    def kept(self) -> Query:
        """As a result keeps it: a function may not pickle, and the units must be free to change."""
        if self.cancel is None and self.units is None:
            return self
        return self._replace(cancel=None, units=None)

    def with_own_units(self) -> Query:
        """A kept query that can be asked again."""
        return self._replace(units=_native.units_lend(self.roster.build())) if self.roster else self


def place_count(packed: bytes) -> int:
    """How many places are packed."""
    return len(packed) // PLACE.size
