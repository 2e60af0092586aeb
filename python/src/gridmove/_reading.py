"""The options of the map readers."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias, TypedDict, get_args

from ._errors import BadInputError, brief
from ._frame import read_resolution
from ._grids import WALL, read_cost

Path: TypeAlias = str | os.PathLike[str]
Word: TypeAlias = Literal["wall", "free", "start", "goal"]
Meaning: TypeAlias = float | Word
Legend: TypeAlias = str | Mapping[str, Meaning] | Mapping[int, Meaning]


class ReadOptions(TypedDict, total=False):
    """The keywords of Map.load and Map.parse. Each is the command's flag of the same name."""

    legend: Legend | None
    costs: bool
    wall_layer: str | None
    wall_property: str | None
    level: str | None
    format: str | None
    resolution: float | None
    skip_lines: int | None
    unknown: Literal["wall", "free"]
    folder: Path | None


class PackedOptions(NamedTuple):
    """A gm_read_options."""

    legend: str | None
    wall_layer: str | None
    wall_property: str | None
    level: str | None
    format: str | None
    folder: bytes
    resolution: float
    skip_lines: int
    unknown_is_free: bool
    costs: bool


def check_keywords(given: Mapping[str, object], known: frozenset[str]) -> None:
    """Raises as Python does for a misspelt keyword."""
    for keyword in given.keys() - known:
        raise TypeError(f"unexpected keyword {keyword!r}; there are {', '.join(sorted(known))}")


def _meaning_text(meaning: Meaning) -> str:
    if meaning in get_args(Word):
        return str(meaning)
    cost = read_cost(meaning)
    return "wall" if cost in (0, WALL) else str(cost)


def _legend_text(legend: Legend | None) -> str | None:
    if legend is None or isinstance(legend, str):
        return legend
    if not isinstance(legend, Mapping):
        raise TypeError(f"a legend maps symbols to costs, as {{'~': 3}}, not {brief(legend)}")
    return ",".join(f"{key}={_meaning_text(value)}" for key, value in legend.items()) or None


def pack_options(options: ReadOptions) -> PackedOptions:
    """Checks the keywords, and fills in the defaults."""
    check_keywords(options, ReadOptions.__optional_keys__)
    unknown, skip_lines = options.get("unknown", "wall"), options.get("skip_lines")
    if unknown not in ("wall", "free"):
        raise BadInputError(f"unknown must be 'wall' or 'free', not {brief(unknown)}")
    if skip_lines is not None and skip_lines < 0:
        raise BadInputError(f"skip_lines must be 0 or more, not {skip_lines}")
    return PackedOptions(
        _legend_text(options.get("legend")),
        options.get("wall_layer"),
        options.get("wall_property"),
        options.get("level"),
        options.get("format"),
        os.fsencode(options.get("folder") or ""),
        read_resolution(options.get("resolution")),
        -1 if skip_lines is None else skip_lines,
        unknown == "free",
        options.get("costs", False),
    )
