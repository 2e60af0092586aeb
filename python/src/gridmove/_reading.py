"""The options of the map readers."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, get_args

from numpy.typing import ArrayLike

from ._errors import BadInputError, brief, check_keywords, read_choice
from ._frame import read_resolution
from ._grids import WALL, read_cost
from ._picture import Path
from ._piece import Piece

Word: TypeAlias = Literal["wall", "free", "start", "goal"]
Meaning: TypeAlias = float | Word
Legend: TypeAlias = str | Mapping[str, Meaning] | Mapping[int, Meaning]

_HEIGHT_ROWS = "<rows>"  # the name under which heights in memory are supplied


class ReadOptions(TypedDict, total=False):
    """The keywords of Map, Map.load and Map.parse. Most are named after the command's flags."""

    legend: Legend | None
    costs: bool
    piece: Piece | None
    """The symbols that it names need no legend."""
    layers: bool
    layer: Path | Sequence[Path] | None
    wrap: bool
    heights: Path | Sequence[str] | ArrayLike | None
    """A file, rows of text, an array, or True if the map's own numbers are its heights."""
    height_legend: str | Mapping[str, float] | None
    resolution: float | None
    unknown: Literal["wall", "free"] | None
    free_thresh: float | None
    occupied_thresh: float | None
    costmap: bool
    keepout: Path | None
    speed_mask: Path | None
    wall_layer: str | Sequence[str] | None
    wall_property: str | Sequence[str] | None
    wall_tiles: str | Iterable[int] | None
    project: Path | None
    level: str | None
    format: str | None
    skip_lines: int | None
    skip_columns: int | None
    folder: Path | None
    """Where content in memory finds the files that it names."""
    files: Mapping[str, str | bytes] | None
    """The content of other files, by the paths that name them."""


def join_rows(rows: Iterable[str]) -> bytes:
    """Rows of text as a file has them."""
    return "".join(row.removesuffix("\n") + "\n" for row in rows).encode()


def as_bytes(content: str | bytes) -> bytes:
    """The content of a file, which no other thread can change."""
    return content.encode() if isinstance(content, str) else memoryview(content).tobytes()


def _meaning_text(meaning: Meaning) -> str:
    if meaning in get_args(Word):
        return str(meaning)
    cost = read_cost(meaning)
    return "wall" if cost in (0, WALL) else str(cost)


def _legend_text(legend: Any, name: str) -> str | None:
    if legend is None or isinstance(legend, str):
        return legend
    if not isinstance(legend, Mapping):
        raise TypeError(f"a {name} maps symbols to numbers, as {{'~': 3}}, not {brief(legend)}")
    spell: Any = _meaning_text if name == "legend" else read_cost
    return ",".join(f"{key}={spell(value)}" for key, value in legend.items()) or None


def _names(names: Any, name: str) -> tuple[bytes, ...]:
    if names is None:
        return ()
    listed = [names] if isinstance(names, (str, os.PathLike)) else names
    packed = tuple(map(os.fsencode, listed))
    if any(b"\0" in item for item in packed):
        raise BadInputError(f"{name} has a null character")
    return packed


def _number(options: Mapping[str, Any], name: str) -> Any:
    """-1 stands for None."""
    value = options.get(name)
    if value is not None and not value >= 0:
        raise BadInputError(f"{name} must be 0 or more, not {value}")
    return -1 if value is None else value


def _is_text(heights: Any) -> bool:
    return isinstance(heights, (list, tuple)) and all(isinstance(row, str) for row in heights)


def array_of_heights(options: ReadOptions) -> Any:
    """The heights if they are an array, which the readers leave to the caller; else None."""
    heights = options.get("heights")
    return None if isinstance(heights, (bool, str, os.PathLike)) or _is_text(heights) else heights


def pack_options(given: ReadOptions) -> tuple[object, ...]:
    """Checks the keywords, and gives a gm_read_options as native/file.c reads one."""
    check_keywords(given, ReadOptions.__optional_keys__)
    options: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    files = dict(options.get("files", {}))
    if array_of_heights(given) is not None or isinstance(given.get("heights"), bool):
        del options["heights"]
    elif _is_text(options.get("heights")):
        files[_HEIGHT_ROWS], options["heights"] = join_rows(options["heights"]), _HEIGHT_ROWS
    piece, tiles = options.get("piece"), options.get("wall_tiles")
    if piece is not None and not isinstance(piece, Piece):
        raise TypeError(f"piece must be a Piece, not {brief(piece)}")
    # Said aloud, "wall" also holds for the grey that a map's own thresholds leave free.
    unknown = "unknown" in options and 2 - read_choice(
        options["unknown"], "unknown", ("wall", "free")
    )
    return (
        _legend_text(options.get("legend"), "legend"),
        _legend_text(options.get("height_legend"), "height_legend"),
        tiles if tiles is None or isinstance(tiles, str) else ",".join(map(str, tiles)) or None,
        options.get("level"),
        options.get("format"),
        *(
            os.fsencode(options.get(name, ""))
            for name in ("folder", "heights", "keepout", "speed_mask", "project")
        ),
        *(_names(options.get(name), name) for name in ("wall_layer", "wall_property", "layer")),
        tuple(part for path in files for part in (os.fsencode(path), as_bytes(files[path]))),
        piece and piece._handle,
        read_resolution(options.get("resolution")),
        *(
            _number(options, name)
            for name in ("free_thresh", "occupied_thresh", "skip_lines", "skip_columns")
        ),
        unknown,
        *(options.get(name, False) for name in ("costs", "layers", "wrap", "costmap")),
        given.get("heights") is True,
    )
