"""Lets a result see its map as it was, without a copy of the map for each result.

A result holds a Version. While one is alive, each edit first saves what it overwrites in the
newest Version, and each Version points to the next. So the past is the present with those edits
undone, and it is forgotten along with the last result that could ask for it.
"""

from __future__ import annotations

import weakref
from typing import Any

from . import _native, _turns
from ._grids import PackedKind
from ._places import Rect, Shape
from ._state import Cells, State, build, read_cells

_BYTES_PER_EDIT = 500  # roughly, of the objects that hold one


class Version:
    """A map at one moment, with what it takes to undo the edits before the next Version."""

    __slots__ = ("__weakref__", "ending", "fences", "history", "later", "links", "patches")

    def __init__(self, history: History) -> None:
        self.history = history
        self.patches: list[Cells] = []
        self.fences: bytes | None = None
        self.links: bytes | None = None
        self.later: Version | None = None
        self.ending: State | None = None  # in place of `later`: the map after this one's edits

    def is_present(self) -> bool:
        """Whether the map has had no edit since."""
        return not self.patches and self.fences is None and self.links is None

    def state(self) -> State:
        """The map at this moment."""
        with _turns.lock:
            chain = [self]
            while chain[-1].later:
                chain.append(chain[-1].later)
            cells, _, fences, links = chain[-1].ending or self.history.state()
            patches: list[Cells] = []
            for version in reversed(chain):
                patches += reversed(version.patches)
                fences = fences if version.fences is None else version.fences
                links = links if version.links is None else version.links
        return State(cells, tuple(patches), fences, links)

    def handle(self) -> _native.MapHandle:
        """The live map if it is unchanged, else a copy of what it was."""
        return self.history.handle if self.is_present() else build(self.state())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_version, (self.state(),)


class History:
    """A native map, through which all its edits go."""

    def __init__(self, handle: _native.MapHandle, shape: Shape) -> None:
        self.handle = handle
        self.shape = shape
        self._newest: weakref.ref[Version] | None = None
        self._bytes_saved = 0

    def state(self) -> State:
        """The map now."""
        with _turns.lock:
            cells = read_cells(self.handle, (0, 0, self.shape[1], self.shape[0]))
            return State(cells, (), _native.map_fences(self.handle), _native.map_links(self.handle))

    def now(self) -> Version:
        """The Version for a result of the map as it stands."""
        with _turns.lock:
            newest = self._newest() if self._newest else None
            if newest and newest.is_present():
                return newest
            version = Version(self)
            if newest:
                newest.later = version
            else:
                self._bytes_saved = 0
            self._newest = weakref.ref(version)
            return version

    def _recorder(self) -> Version | None:
        """The Version that must save what an edit overwrites, if any.

        Once the saved edits outweigh the map, a copy of the map ends the chain. That bounds what
        a forgotten result keeps alive, at a constant cost for each edit on average.
        """
        newest = self._newest() if self._newest else None
        if newest and self._bytes_saved > 4 * self.shape[0] * self.shape[1] + (1 << 20):
            newest.ending = self.state()
            self._newest = None
            return None
        self._bytes_saved += _BYTES_PER_EDIT
        return newest

    def set_cells(self, area: Rect, kind: PackedKind) -> None:
        """Edits a rectangle."""

        def change() -> None:
            if version := self._recorder():
                version.patches.append(read_cells(self.handle, area))
                self._bytes_saved += area[2] * area[3]
            _native.map_set_cells(self.handle, area, kind)

        _turns.edit(self.handle, change)

    def set_fence(self, ends: tuple[int, int, int, int], present: bool) -> None:
        """Adds or removes a fence."""

        def change() -> None:
            if (version := self._recorder()) and version.fences is None:
                version.fences = _native.map_fences(self.handle)
                self._bytes_saved += len(version.fences)
            _native.map_set_fence(self.handle, *ends, present)

        _turns.edit(self.handle, change)

    def set_link(self, ends: tuple[int, int, int, int], cost: float, present: bool) -> None:
        """Adds a link, or removes all with those ends."""

        def change() -> None:
            if (version := self._recorder()) and version.links is None:
                version.links = _native.map_links(self.handle)
                self._bytes_saved += len(version.links)
            _native.map_set_link(self.handle, *ends, cost, present)

        _turns.edit(self.handle, change)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_history, (self.state(),)


def _restore_history(state: State) -> History:
    return History(build(state), (state.cells.area[3], state.cells.area[2]))


def _restore_version(state: State) -> Version:
    return _restore_history(state).now()
