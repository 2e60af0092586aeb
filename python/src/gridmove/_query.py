"""The options that questions share, and the query that the extension reads."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import NamedTuple, TypedDict

from ._errors import BadInputError
from ._places import PLACE, FindPose, Places, Shape, pack
from ._reading import check_keywords


class QueryOptions(TypedDict, total=False):
    """The keywords that every question takes."""

    blockers: Places | None
    """Walls, for this query only."""
    allies: Places | None
    """Cells that may be crossed, but on which no plan ends."""
    stops: Places | None
    """No move leaves a placement that covers one of these, unless it is a start."""
    max_cost: float | None
    """Look no further than this."""
    within: int
    """A goal without a pose is met from this near, in rows plus columns."""
    cancel: Callable[[], object] | None
    """Called now and then; a true result raises CancelledError."""


class Query(NamedTuple):
    """A gm_query."""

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

    def without_cancel(self) -> Query:
        """The query as a result keeps it: a function may not pickle."""
        return self if self.cancel is None else self._replace(cancel=None)


def read_count(count: int, name: str, least: int, most: int) -> int:
    """A whole number, where anything above `most` would mean the same as `most`."""
    if operator.index(count) < least:
        raise BadInputError(f"{name} must be {least} or more, not {count}")
    return min(operator.index(count), most)


def _read_max_cost(max_cost: float | None) -> float:
    if max_cost is None or max_cost == math.inf:
        return -1.0
    if not max_cost >= 0:
        raise BadInputError(f"max_cost must be 0 or more, or None, not {max_cost}")
    return float(max_cost)


def make_query(
    shape: Shape,
    find_pose: FindPose,
    starts: Places | None,
    goals: Places | None,
    options: QueryOptions,
) -> Query:
    """Checks and packs places and options."""
    ends = pack(starts, shape, "start", find_pose), pack(goals, shape, "goal", find_pose)
    if not options:
        return Query(*ends)
    check_keywords(options, QueryOptions.__optional_keys__)
    return Query(
        *ends,
        pack(options.get("blockers"), shape, "blocker"),
        pack(options.get("allies"), shape, "ally"),
        pack(options.get("stops"), shape, "stop"),
        _read_max_cost(options.get("max_cost")),
        read_count(options.get("within", 0), "within", 0, shape[0] + shape[1]),
        cancel=options.get("cancel"),
    )


def place_count(packed: bytes) -> int:
    """How many places are packed."""
    return len(packed) // PLACE.size


def place_range(packed: bytes, start: int, stop: int) -> bytes:
    """A slice of the packed places."""
    return packed[start * PLACE.size : stop * PLACE.size]
