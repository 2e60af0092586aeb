"""The exceptions, and the library's messages in a Python user's terms."""

from __future__ import annotations

import re
import reprlib
import textwrap

import numpy as np


class Error(Exception):
    """The base of gridmove's own exceptions."""

    __module__ = "gridmove"


class BadInputError(Error, ValueError):
    """A map, piece, place or option is wrong. In a text, `line` and `column` count from 1."""

    __module__ = "gridmove"
    line: int | None = None
    column: int | None = None


class TooLargeError(BadInputError):
    """One of the library's limits is passed."""

    __module__ = "gridmove"


class BusyError(Error, RuntimeError):
    """A map in use was to be edited from within a search, which cannot wait. It is unchanged."""

    __module__ = "gridmove"


class CancelledError(Error):
    """The query's `cancel` function returned true."""

    __module__ = "gridmove"


class IllegalPlanError(Error):
    """A plan fails its check. `move` indexes its first bad move, if one move is at fault."""

    __module__ = "gridmove"
    move: int | None = None


class InputWarning(UserWarning):
    """Part of a map file could not be honoured, or a piece file is probably mistaken."""

    __module__ = "gridmove"


# Quoted text is the user's own, and offsets stay as their piece file has them.
_CELL = re.compile(r"""(?<!\w)('[^']*'|"[^"]*")|(?<![\w.,-])(-?\d+),(-?\d+)(?!\w|[.,]\d)""")
_FILE_CELL = re.compile(r"\bcell (\d+),(\d+)")
_FLAG = re.compile(r"--([a-z][a-z-]*)(?: ('\S*'|[A-Z]+\b|[\w.-]*\w))?")
_TEXT_FLAGS = {"legend", "wall-layer", "wall-property", "level", "format", "unknown"}
_NUMBER_FLAGS = {"resolution", "skip-lines", "max-cost", "within"}
_PROSE = {"a", "an", "and", "as", "for", "if", "in", "is", "or", "the", "to", "was", "with"}


def _as_keyword(flag: re.Match[str]) -> str:
    name, value = flag[1], flag[2] or ""
    keyword = name.replace("-", "_")
    rest = flag[0][2 + len(name) :]
    if name == "costs":
        return f"costs=True{rest}"
    if name not in _TEXT_FLAGS | _NUMBER_FLAGS:
        return flag[0]
    if value.isalpha() and value.isupper():
        return f"{keyword}=..."
    if value.startswith("'"):
        return f"{keyword}={value[1:-1]!r}"
    if name in _NUMBER_FLAGS and value[:1].isdigit():
        return f"{keyword}={value}"
    if name in _TEXT_FLAGS and value and value not in _PROSE:
        return f"{keyword}={value!r}"
    return f"{keyword}={rest}"


def reword(message: str, topic: str = "map") -> str:
    """Turns flags into keywords and, but in a piece, x,y into (row, column)."""
    if topic == "map":
        message = _CELL.sub(lambda cell: cell[1] or f"({cell[3]}, {cell[2]})", message)
    elif topic == "file":
        message = _FILE_CELL.sub(r"cell (\2, \1)", message)
    return _FLAG.sub(_as_keyword, message)


def from_library(status: str, message: str, line: int, column: int, topic: str) -> Exception:
    """The exception for a gm_error. The extension calls this."""
    message = reword(message, topic)
    if status == "no_memory":
        return MemoryError(message)
    if status == "cancelled":
        return CancelledError(message)
    if line:
        message = f"line {line}{f', column {column}' if column else ''}: {message}"
    error = (TooLargeError if status == "too_large" else BadInputError)(message)
    error.line, error.column = line or None, column or None
    return error


_BRIEF = reprlib.Repr()
_BRIEF.maxlevel, _BRIEF.maxlist, _BRIEF.maxtuple, _BRIEF.maxother = 2, 4, 4, 60


def brief(value: object) -> str:
    """A caller's value for a message, on one short line however large it is."""
    if isinstance(value, np.ndarray) and value.size > 4:
        return f"an array of shape {value.shape}"
    return textwrap.shorten(_BRIEF.repr(value), 100, placeholder=" ...")


def name_source(error: BadInputError, source: str) -> None:
    """Puts the file or the argument at fault before an error's message."""
    error.args = (f"{source}: {error}",)
