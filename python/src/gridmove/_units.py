"""Units: who stands where, from one query to the next."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from . import _native, _turns
from ._errors import BadInputError, BusyError, brief
from ._packed import Roster, Unit
from ._piece import Piece, PieceLike, as_piece
from ._places import BARE, Place, PlaceLike, read_place

if TYPE_CHECKING:
    from ._map import Map


class Units(Mapping[int, Place]):
    """The units on a map, as a mapping from each one's id to its place.

    A change never waits: a search that is under way, and a result, keep the units as they were.
    """

    def __init__(self, map: Map) -> None:
        if not hasattr(map, "_history"):
            raise TypeError(f"expected a Map, not {brief(map)}")
        self._frame = map._frame
        self._handle = _native.units_new(map._history.handle)
        self._roster = Roster(map.shape, {})
        self._is_shared = False  # with a query, so that a change must copy the roster first
        self._places: dict[int, Place] = {}

    def _change(self, id: int, unit: Unit | None) -> None:
        def change(handle: _native.UnitsHandle) -> _native.UnitsHandle:
            if unit is None:
                _native.units_set(handle, id)
            else:
                unit.put_in(handle, id)
            return handle

        try:
            change(self._handle)
        except BusyError:
            self._handle = change(self._roster.build())
        if self._is_shared:
            self._roster, self._is_shared = (
                Roster(self._roster.shape, dict(self._roster.units)),
                False,
            )

    def put(
        self,
        id: int,
        place: PlaceLike,
        *,
        piece: PieceLike | None = None,
        team: int | None = None,
        control: int | None = None,
    ) -> None:
        """Adds a unit, or moves the one with that id. What is left out stays as it was.

        `piece` gives its footprint, one cell by default. The cells within `control` of its own, in
        rows plus columns, are stops to its enemies.
        """
        id, frame = operator.index(id), self._frame
        x, y, layer, pose = read_place(place, frame.shape, "unit's place")
        layer = max(layer, 0)
        with _turns.lock:
            was = self._roster.units.get(id, Unit(None, (0, 0, BARE), 0, 0, 0))
            body = was.piece if piece is None else as_piece(piece, frame)
            index = BARE
            if isinstance(body, Piece):
                index = body._find_pose(pose, frame.y_down)
                pose = body.poses[index] if index >= 0 else pose
            team = was.team if team is None else team
            unit = Unit(
                body, (x, y, index), layer, team, was.control if control is None else control
            )
            self._change(id, unit)
            self._roster.units[id] = unit
            counters = getattr(place, "counters", None)
            self._places[id] = Place(
                y, x, pose, layer=layer if frame.layers else None, counters=counters
            )

    def remove(self, id: int) -> None:
        """Takes a unit off the map."""
        with _turns.lock:
            self._place_of(id)
            self._change(id, None)
            del self._roster.units[id], self._places[id]

    def at(self, cell: PlaceLike) -> int | None:
        """The least id of the units that cover a cell, or None."""
        x, y, layer, _ = read_place(cell, self._frame.shape, "cell")
        id = _native.units_at(self._handle, x, y, max(layer, 0))
        return None if id < 0 else id

    def _place_of(self, id: int) -> Place:
        if id not in self._places:
            raise BadInputError(f"there is no unit {brief(id)}")
        return self._places[id]

    def _lend(self) -> tuple[_native.LoanHandle, Roster]:
        with _turns.lock:
            self._is_shared = True
            return _native.units_lend(self._handle), self._roster

    def __getitem__(self, id: int) -> Place:
        return self._places[id]

    def __iter__(self) -> Iterator[int]:
        return iter(list(self._places))

    def __len__(self) -> int:
        return len(self._places)

    def __getstate__(self) -> dict[str, Any]:
        with _turns.lock:
            self._is_shared = True
            return vars(self) | {"_handle": None, "_places": dict(self._places)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._handle = self._roster.build()

    def __repr__(self) -> str:
        return f"<Units: {len(self)} on a map of shape {self._frame.shape}>"
