"""Lets the searches and the edits of a map take turns.

A search pins the map. An edit that finds it pinned claims it, which holds back new searches, and
waits for the pins to go. Both wait by short sleeps, since Ctrl-C always ends those, and they leave
nothing locked in a forked child.
"""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator

from . import _native
from ._errors import BusyError

lock = threading.RLock()
"""Guards the history of every map. It is never held during a search or a wait."""

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
    )
    os.register_at_fork(after_in_child=_native.forget_other_threads)


def _pauses() -> Iterator[float]:
    seconds = 0.00005
    while True:
        yield seconds
        seconds = min(1.5 * seconds, 0.01)


def pin(map: _native.MapHandle) -> object:
    """Waits for the edits that came first. No other is made while the result lives."""
    held = _native.map_pin(map)
    if held is None:
        pauses = _pauses()
        while (held := _native.map_pin(map)) is None:
            time.sleep(next(pauses))
    return held


def edit(map: _native.MapHandle, change: Callable[[], None]) -> None:
    """Calls `change`, under the lock, once the searches that came first have ended."""
    claim = None
    try:
        for pause in _pauses():
            try:
                with lock:
                    if not _native.map_in_use(map):
                        return change()
            except BusyError:
                pass  # a search began just then
            claim = claim or _native.map_claim(map)
            if claim is None:
                raise BusyError("the map is in use, and an edit from within a search cannot wait")
            time.sleep(pause)
    finally:
        del claim  # a traceback would keep it
