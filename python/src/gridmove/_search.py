"""Searches that go on over many calls."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TypeVar

from . import _native, _turns
from ._errors import BadInputError
from ._field import Field
from ._frame import Frame
from ._history import History
from ._packed import Query
from ._picture import Scene
from ._piece import Piece
from ._plan import Plan

_Made = TypeVar("_Made")


class Searcher:
    """The native planner that one Planner's searches share, and so their copies of the map."""

    def __init__(self, history: History, frame: Frame, piece: Piece) -> None:
        self.history, self.frame, self.piece = history, frame, piece
        self.handle = _native.planner_new(history.handle, piece._handle)
        self.lock = threading.RLock()


class Search:
    """A search that goes on while the map and the units change, from Planner.search.

    Its answer is right for the units as they were at first, and for the map at one moment.
    """

    def __init__(self, searcher: Searcher, query: Query) -> None:
        self._searcher = searcher
        self._query = query._replace(units=None)
        self._edits = searcher.history.edits
        with searcher.lock:
            self._handle: _native.SearchHandle | None = _native.search_new(
                searcher.handle, query, self._query
            )

    def _step(
        self, work: Callable[[_native.SearchHandle], tuple[str, str, _Made]]
    ) -> tuple[tuple[str, str, _Made], Piece, Frame, Scene]:
        searcher = self._searcher
        with searcher.lock:
            handle, self._handle = self._handle, None
            if handle is None:
                raise BadInputError("this search has ended")
            pin = _turns.pin(searcher.history.handle)
            try:
                answer = work(handle)
                is_paused = answer[0] == "paused"
                version = None if is_paused else searcher.history.now()
                is_repeatable = searcher.history.edits == self._edits
            finally:
                del pin  # a traceback would keep it
            if is_paused:
                self._handle = handle
        scene = Scene(
            version, searcher.piece._handle, self._query.kept(), is_repeatable=is_repeatable
        )
        return answer, searcher.piece, searcher.frame, scene

    def solve(self) -> Plan:
        """Does `work_limit` of work toward a plan. Repeat it while the status is "paused"."""
        return Plan(*self._step(_native.search_solve))

    def field(self) -> Field | None:
        """The same toward a field. It is None while the search is paused."""
        field = Field(*self._step(_native.search_field))
        return None if field.status == "paused" else field

    def __repr__(self) -> str:
        return f"<Search {'ended' if self._handle is None else 'under way'}>"
