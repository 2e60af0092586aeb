"""Lets a result see its map as it was, without a copy of the map for each result.

A result holds a Version. While one is alive, each edit first saves what it overwrites in the
newest Version, and each Version points to the next. So the past is the present with those edits
undone, and it is forgotten along with the last result that could ask for it.
"""

from __future__ import annotations

import math
import weakref
from typing import Any

from . import _native, _turns
from ._places import EVERY_LAYER, Rect
from ._state import (
    NO_INFLATION,
    Cells,
    Fence,
    Inflation,
    Link,
    Patch,
    State,
    build_plain,
    read_cells,
)

_BYTES_PER_EDIT = 500  # roughly, of the objects that hold one


class Version:
    """A map at one moment, with what it takes to undo the edits before the next Version."""

    __slots__ = (
        "__weakref__",
        "ending",
        "fences",
        "history",
        "inflation",
        "later",
        "links",
        "patches",
    )

    def __init__(self, history: History) -> None:
        self.history = history
        self.patches: list[Cells] = []
        self.fences: tuple[bytes, bytes] | None = None
        self.links: tuple[bytes, bytes] | None = None
        self.inflation: Inflation | None = None
        self.later: Version | None = None
        self.ending: State | None = None  # in place of `later`: the map after this one's edits

    def is_present(self) -> bool:
        """Whether the map has had no edit since."""
        return not (self.patches or self.fences or self.links or self.inflation)

    def state(self) -> State:
        """The map at this moment."""
        with _turns.lock:
            chain = [self]
            while chain[-1].later:
                chain.append(chain[-1].later)
            state = chain[-1].ending or self.history.state()
            patches: list[Cells] = []
            for version in reversed(chain):
                patches += reversed(version.patches)
                if version.fences:
                    state = state._replace(fences=version.fences[0], fence_layers=version.fences[1])
                if version.links:
                    state = state._replace(links=version.links[0], link_layers=version.links[1])
                if version.inflation:
                    state = state._replace(inflation=version.inflation)
        return state._replace(patches=tuple(patches))

    def handle(self) -> _native.MapHandle:
        """The live map if it is unchanged, else a copy of what it was."""
        return self.history.handle if self.is_present() else _restore_history(self.state()).handle

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_version, (self.state(),)


class History:
    """A native map, through which all its edits go."""

    def __init__(self, handle: _native.MapHandle) -> None:
        self.handle = handle
        self.size, self.wraps = _native.map_describe(handle)  # layers, rows, columns
        self.whole: Rect = 0, 0, self.size[2], self.size[1]
        self.edits = 0
        self._inflation = NO_INFLATION
        self._plain = handle  # while it is inflated, a twin that is not, and has the same edits
        self._newest: weakref.ref[Version] | None = None
        self._bytes_saved = 0

    def _read(self, area: Rect, layer: int) -> Cells:
        heights = _native.map_heights(self.handle, area, layer)
        return read_cells(self._plain, area, layer, heights or b"")

    def state(self) -> State:
        """The map now."""
        with _turns.lock:
            first, *further = (self._read(self.whole, layer) for layer in range(self.size[0]))
            fences, fence_layers = _native.map_fences(self.handle)
            links, link_layers = _native.map_links(self.handle)
            return State(
                first,
                (),
                fences,
                links,
                fence_layers,
                link_layers,
                tuple(further),
                self.wraps,
                self._inflation,
            )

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
        self.edits += 1
        newest = self._newest() if self._newest else None
        if newest and self._bytes_saved > 4 * math.prod(self.size) + (1 << 20):
            newest.ending = self.state()
            self._newest = None
            return None
        self._bytes_saved += _BYTES_PER_EDIT
        return newest

    def _save(self, version: Version, patch: Patch) -> None:
        count = patch.area[2] * patch.area[3]
        for layer in range(self.size[0]) if patch.layer == EVERY_LAYER else [patch.layer]:
            cells = self._read(patch.area, layer)
            heights = cells.heights or bytes(8 * count) if patch.heights else b""
            version.patches.append(cells._replace(heights=heights))
            self._bytes_saved += count * (1 if cells.costs is None else 10) + len(heights)

    def paste(self, patches: list[Patch]) -> None:
        """Edits rectangles, with no search between one and the next."""

        def change() -> None:
            for patch in patches:
                if version := self._recorder():
                    self._save(version, patch)
                _native.map_paste(self.handle, *patch)
                if self._plain is not self.handle:
                    _native.map_paste(self._plain, *patch._replace(heights=b""))

        _turns.edit(self.handle, change)

    def inflate(self, inflation: Inflation) -> None:
        """Replaces the inflation."""

        def change() -> None:
            if (version := self._recorder()) and not version.inflation:
                version.inflation = self._inflation
            plain = self._plain if inflation[0] else self.handle
            if inflation[0] and plain is self.handle:
                plain = _native.map_stack((self.handle,), False)
            _native.map_inflate(self.handle, inflation)
            self._inflation, self._plain = inflation, plain

        _turns.edit(self.handle, change)

    def set_fence(self, fence: Fence, present: bool) -> None:
        """Adds or removes a fence."""

        def change() -> None:
            if (version := self._recorder()) and not version.fences:
                version.fences = _native.map_fences(self.handle)
                self._bytes_saved += sum(map(len, version.fences))
            _native.map_set_fence(self.handle, fence, present)

        _turns.edit(self.handle, change)

    def set_link(self, link: Link, present: bool) -> None:
        """Adds a link, or removes all with those ends."""

        def change() -> None:
            if (version := self._recorder()) and not version.links:
                version.links = _native.map_links(self.handle)
                self._bytes_saved += sum(map(len, version.links))
            _native.map_set_link(self.handle, link, present)

        _turns.edit(self.handle, change)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_history, (self.state(),)


def _restore_history(state: State) -> History:
    history = History(build_plain(state))
    if state.inflation[0]:
        history.inflate(state.inflation)
    return history


def _restore_version(state: State) -> Version:
    return _restore_history(state).now()
