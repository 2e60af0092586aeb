"""The exceptions and warnings, and the checks that raise them for plain arguments."""

from __future__ import annotations

import operator
import os
import reprlib
import sys
import textwrap
import warnings
from collections.abc import Mapping, Sequence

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
    """Part of a map file could not be honoured, or a piece or an option is probably mistaken."""

    __module__ = "gridmove"


def from_library(status: str, message: str, line: int, column: int) -> Exception:
    """The exception for a gm_error. The extension calls this."""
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


def warn(note: str) -> None:
    """Gives an InputWarning, from the line outside the package that led to it."""
    level, frame = 1, sys._getframe()
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        level, frame = level + 1, frame.f_back
    warnings.warn(note, InputWarning, stacklevel=level)


def check_keywords(given: Mapping[str, object], known: frozenset[str]) -> None:
    """Raises as Python does for a misspelt keyword."""
    for keyword in given.keys() - known:
        raise TypeError(f"unexpected keyword {keyword!r}; there are {', '.join(sorted(known))}")


def read_choice(choice: object, name: str, choices: Sequence[str]) -> int:
    """The index of a word among those that an option takes."""
    if not isinstance(choice, str) or choice not in choices:
        listed = f"{', '.join(map(repr, choices[:-1]))} or {choices[-1]!r}"
        raise BadInputError(f"{name} must be {listed}, not {brief(choice)}")
    return choices.index(choice)


def read_count(count: int, name: str, least: int, most: int) -> int:
    """A whole number, where anything above `most` would mean the same as `most`."""
    if not hasattr(count, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {brief(count)}")
    if operator.index(count) < least:
        raise BadInputError(f"{name} must be {least} or more, not {count}")
    return min(operator.index(count), most)


def name_source(error: BadInputError, source: str) -> None:
    """Puts the file or the argument at fault before an error's message."""
    error.args = (f"{source}: {error}",)
