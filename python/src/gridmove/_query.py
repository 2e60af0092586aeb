"""The options that questions share, and how they become a Query.

Pickles find that class by this module's name too.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, get_args

import numpy as np
from numpy.typing import ArrayLike

from ._errors import BadInputError, brief, check_keywords, read_choice, read_count, warn
from ._frame import Frame, Length
from ._grids import as_numbers
from ._packed import Query, place_count
from ._piece import Piece
from ._places import BARE, PLACE, FindPose, Place, Places, pack
from ._units import Units

Contact: TypeAlias = Literal["block", "pass", "stop"]
Metric: TypeAlias = Literal["manhattan", "chebyshev", "euclid", "hex"]
Ties: TypeAlias = Literal["runs", "line"]

_CHOICES = {
    "friends": get_args(Contact),
    "enemies": get_args(Contact),
    "metric": get_args(Metric),
    "ties": get_args(Ties),
}
_CELL_LISTS = {"blockers": "blocker", "allies": "ally", "stops": "stop"}
_AFTER_THE_ENDS = Query()[2:]


class WorldOptions(TypedDict, total=False):
    """The keywords that say who moves, and among whom."""

    blockers: Places | None
    """Walls, for this query only."""
    allies: Places | None
    """Cells that may be crossed, but on which no plan ends."""
    stops: Places | None
    """No move leaves a placement that covers one of these, unless it is a start."""
    units: Units | None
    """The others on the map."""
    unit: int | None
    """The id of the one that moves. It does not hinder itself, and is the default start."""
    team: int | None
    """Whose units are friends, where no one unit moves."""
    friends: Contact
    """What a friend's cells are: "pass" by default."""
    enemies: Contact
    """What an enemy's cells are: "block" by default."""
    counters: Mapping[str, int] | None
    """Starting values. The default is the start's own, or the piece's."""


class QueryOptions(WorldOptions, total=False):
    """The keywords that every question takes."""

    start_costs: ArrayLike | None
    """What it costs to start at each of the starts."""
    goal_costs: ArrayLike | None
    """What it costs to end at each of the goals."""
    start_grid: ArrayLike | None
    """A cost to start at every cell of the map; inf where no plan starts."""
    goal_grid: ArrayLike | None
    """A cost to end at every cell of the map; inf where no plan ends."""
    via: Places | None
    """The plan rests at each of these in order, before its goal."""
    visit: Places | None
    """The same in any order, for up to 16 places."""
    max_cost: float | None
    """Look no further than this."""
    advance: float | None
    """One turn's walk: the longest beginning of the plan that costs at most this."""
    within: int
    """A goal without a pose is met from this near, by `metric`."""
    metric: Metric
    """Rows plus columns, "manhattan", by default."""
    sight: bool
    """The cell that meets a goal from `within` must see it."""
    tolerance: Length
    """A goal with a pose is met from this far away."""
    angle_tolerance: float
    """It is met by a heading so many degrees off."""
    keep_heading: bool
    """Among equally near places, `nearest` first takes the goal's heading."""
    ties: Ties
    """Among cheapest plans, prefer long straight runs or keep near the straight line."""
    lenient: bool
    """No goals, or one off the map, is the status "goal_blocked" and not an exception."""
    cancel: Callable[[], object] | None
    """Called now and then; a true result raises CancelledError."""


class Setting(NamedTuple):
    """What the places of a query are read against."""

    frame: Frame
    piece: Piece
    names: Mapping[str, tuple[Place, ...]] = {}

    def find_pose(self) -> FindPose:
        """Gives the index of a pose, from its name or from a yaw in this frame."""
        find = self.piece._find_pose
        return functools.partial(find, y_down=True) if self.frame.y_down else find

    def named(self, name: str) -> list[Place]:
        """The places that have a name. A piece without headings ignores theirs."""
        if name not in self.names:
            known = (
                f"it has {brief(list(self.names))}" if self.names else "a place is (row, column)"
            )
            raise BadInputError(f"the map has no place named {brief(name)}: {known}")
        return [
            place if self.piece._has_headings else place._replace(pose=None)
            for place in self.names[name]
        ]

    def one_named(self, name: str) -> Place:
        """The only place that has a name."""
        first, *others = self.named(name)
        if others:
            raise BadInputError(
                f"{1 + len(others)} places are named {brief(name)}: choose from map.places"
            )
        return first

    def spell_out(self, places: Any) -> Any:
        """The places, with those given by name looked up. They can then be read more than once."""
        if isinstance(places, str):
            return self.named(places) if self.names else places
        if isinstance(places, Iterator):
            places = list(places)
        is_list = isinstance(places, (list, tuple)) and places
        if self.names and is_list and isinstance(places[0], (str, tuple, list, np.ndarray)):
            return [self.one_named(at) if isinstance(at, str) else at for at in places]
        return places


def _read_amount(amount: Any, name: str) -> float:
    if not hasattr(amount, "__float__") or getattr(amount, "ndim", 0) > 0:
        raise TypeError(f"{name} must be a number, not {brief(amount)}")
    if not amount >= 0:
        raise BadInputError(f"{name} must be 0 or more, or None, not {amount}")
    return float(amount)


def _pack_costs(costs: ArrayLike, name: str, shapes: list[tuple[int, ...]]) -> bytes:
    array = as_numbers(costs)
    if array.dtype == np.bool_:
        raise TypeError(f"{name} must be numbers: a mask goes in place of the places themselves")
    if array.shape not in shapes:
        advice = "" if name.endswith("grid") else f"; for every cell, use {name[:-5]}grid=..."
        raise BadInputError(f"{name} needs the shape {shapes[0]}, not {array.shape}{advice}")
    if array.size and not array.min() >= 0:
        advice = "use inf for none" if np.isnan(array.min()) else "subtract the least from all"
        raise BadInputError(f"{name} must be 0 or more, but has {array.min()}: {advice}")
    return np.broadcast_to(array, shapes[0]).astype(np.float64).tobytes()


def _own_counters(starts: Any) -> Mapping[str, int]:
    """Those that came with the starts."""
    listed = (
        starts
        if isinstance(starts, (list, tuple, set)) and not isinstance(starts, Place)
        else [starts]
    )
    found = [getattr(start, "counters", {}) for start in listed]
    if any(counters != found[0] for counters in found):
        raise BadInputError("the starts differ in their counters: ask for each alone")
    return found[0] if found else {}


def _read_units(options: Mapping[str, Any]) -> dict[str, Any]:
    units = options.get("units")
    if units is None:
        for name in options.keys() & {"unit", "team", "friends", "enemies"}:
            raise BadInputError(f"{name} needs units=...")
        return {}
    if not isinstance(units, Units):
        raise TypeError(f"units must be a gridmove.Units, not {brief(units)}")
    if "unit" in options:
        units._place_of(options["unit"])
    loan, roster = units._lend()
    return {"units": loan, "roster": roster} | {
        name: options[name] for name in ("unit", "team") if name in options
    }


def _read_options(
    setting: Setting, options: Mapping[str, Any], starts: bytes, goals: bytes
) -> dict[str, Any]:
    frame, shape = setting.frame, setting.frame.shape
    read = _read_units(options)
    for name, value in options.items():
        if name in _CELL_LISTS:
            role = _CELL_LISTS[name]
            read[name], read[f"{role}_layers"] = pack(setting.spell_out(value), shape, role)
        elif name in ("via", "visit"):
            places = (
                [setting.one_named(value)] if name == "via" and isinstance(value, str) else value
            )
            packed = pack(setting.spell_out(places), shape, f"{name} place", setting.find_pose())
            read["via" if name == "via" else "visits"], read[f"{name}_layers"] = packed
        elif name in ("start_costs", "goal_costs"):
            count = place_count(starts if name == "start_costs" else goals)
            read[name] = _pack_costs(value, name, [(count,), ()])
        elif name in ("start_grid", "goal_grid"):
            read[name] = _pack_costs(value, name, [shape, shape[-2:]])
        elif name in _CHOICES:
            read[name] = read_choice(value, name, _CHOICES[name])
        elif name in ("max_cost", "advance", "angle_tolerance"):
            amount = _read_amount(value, name)
            read[name] = amount if amount < math.inf or name == "angle_tolerance" else -1.0
        elif name == "within":
            read[name] = read_count(value, name, 0, 1 << 22)
        elif name == "tolerance":
            read[name] = frame.cells(value, name)
        elif name in ("sight", "keep_heading", "lenient"):
            read[name] = bool(value)
        elif name == "cancel":
            read[name] = value
    return read


def _warn_of_idle_options(query: Query, piece: Piece, options: Mapping[str, Any]) -> None:
    poses = memoryview(query.goals).cast("i")[2::3]
    if query.within and BARE not in poses and not (query.lenient and not poses):
        warn("within has no effect: it acts on a goal with no pose, and there is none")
    elif query.within and piece._is_hexagonal and "metric" not in options:
        warn("the piece moves on hexagons, but within counts squares; try metric='hex'")
    if (query.tolerance or query.angle_tolerance) and all(pose == BARE for pose in poses):
        warn("tolerance has no effect: it acts on a goal with a pose or 'any', and there is none")


def plain_query(setting: Setting, start: Any, goal: Any) -> Query | None:
    """The usual query, from one (row, column) to another, made quickly; None for any other."""
    if type(start) is tuple is type(goal) and len(start) == 2 == len(goal):
        (a, b), (c, d), frame = start, goal, setting.frame
        if type(a) is type(b) is type(c) is type(d) is int:
            height, width = frame.height, frame.width
            if 0 <= a < height and 0 <= c < height and 0 <= b < width and 0 <= d < width:
                ends = PLACE.pack(b, a, BARE), PLACE.pack(d, c, BARE)
                return tuple.__new__(Query, ends + _AFTER_THE_ENDS)
    return None


def make_query(
    setting: Setting, starts: Places | None, goals: Places | None, options: QueryOptions
) -> Query:
    """Checks and packs places and options."""
    shape, piece, find_pose = setting.frame.shape, setting.piece, setting.find_pose()
    if setting.names or piece.counters:
        starts, goals = setting.spell_out(starts), setting.spell_out(goals)
    far = bool(options.get("lenient"))
    read: dict[str, Any] = {}
    packed_starts, start_layers = pack(starts, shape, "start", find_pose)
    packed_goals, goal_layers = pack(goals, shape, "goal", find_pose, far)
    if start_layers or goal_layers:
        read.update(start_layers=start_layers, goal_layers=goal_layers)
    counters = options.get("counters")
    if piece.counters or counters is not None:
        read["counters"] = piece._pack_counters(_own_counters(starts), counters)
    if not options:
        return Query(packed_starts, packed_goals, **read)
    check_keywords(options, QueryOptions.__optional_keys__)
    given = {name: value for name, value in options.items() if value is not None}
    read |= _read_options(setting, given, packed_starts, packed_goals)
    query = Query(packed_starts, packed_goals, **read)
    if query.within or query.tolerance or query.angle_tolerance:
        _warn_of_idle_options(query, piece, given)
    return query
