"""Many questions in one call: the threads that share them out, and their answers."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import BadInputError, read_count
from ._packed import Query, place_count
from ._places import PLACE
from ._plan import Plan

Answers: TypeAlias = "tuple[bytes, list[_native.PlanHandle | None]]"
Work: TypeAlias = Callable[[Query, int, int], Answers]

_SHARES_PER_THREAD = 8  # so that a thread with easy questions can take more of them
_SECONDS_ASLEEP = 0.05
_STATUSES = np.array(_native.STATUSES)


@dataclass(frozen=True, eq=False)
class Batch:
    """The answers to many queries, in their order."""

    costs: NDArray[np.float64]
    """inf where there is no plan."""
    statuses: NDArray[np.str_]
    """As Plan.status."""
    plans: list[Plan] | None
    """If they were asked for."""

    def __len__(self) -> int:
        return len(self.costs)


def gather(
    costs: NDArray[np.float64],
    answers: Iterable[Answers],
    make_plan: Callable[[tuple[str, str, _native.PlanHandle | None]], Plan] | None,
) -> Batch:
    """Joins the threads' shares."""
    shares = list(answers)
    statuses = _STATUSES[np.frombuffer(b"".join(codes for codes, _ in shares), np.int8)]
    if make_plan is None:
        return Batch(costs, statuses, None)
    handles = [plan for _, plans in shares for plan in plans]
    pairs = zip(statuses.tolist(), handles, strict=True)
    return Batch(costs, statuses, [make_plan((status, "", plan)) for status, plan in pairs])


def _pick(query: Query, role: str, chosen: slice | NDArray[np.intp]) -> Query:
    """The query with some of its starts or goals, and their layers and costs."""
    sizes = {f"{role}s": PLACE.size, f"{role}_layers": 4, f"{role}_costs": 8}
    picked: dict[str, Any] = {
        name: np.frombuffer(packed, f"V{size}")[chosen].tobytes()
        for name, size in sizes.items()
        if (packed := getattr(query, name))
    }
    return query._replace(**picked)


def one_each(query: Query, count: int, role: Literal["start", "goal"]) -> Query:
    """The query with a start or a goal for each of `count`, from as many or from one for all."""
    given = place_count(getattr(query, f"{role}s"))
    if given not in (1, count):
        raise BadInputError(f"expected one {role} or {count}, not {given}")
    return query if given == count else _pick(query, role, np.zeros(count, np.intp))


def share_of(query: Query, chosen: slice, *, all_goals: bool = False) -> Query:
    """Some of the queries of a batch or, with all its goals, some rows of a matrix."""
    query = _pick(query, "start", chosen)
    return query if all_goals else _pick(query, "goal", chosen)


def across(matrix: Query) -> Query:
    """Some of a matrix's queries, from each start to a goal that is far from it in the list."""
    rows, columns = place_count(matrix.starts), place_count(matrix.goals)
    return _pick(matrix, "goal", (np.arange(rows) + columns // 2) % columns)


def _thread_count(threads: int | None) -> int:
    if threads is not None:
        return read_count(threads, "threads", 1, 1024)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spread(
    work: Work, query: Query, count: int, threads: int | None, largest_share: int
) -> list[Answers]:
    """Calls `work(query, start, stop)` for shares of range(count), and gives the answers in order.

    When it returns or raises, on Ctrl-C too, no thread is still at work.
    """
    threads = _thread_count(threads)
    size = count if threads == 1 else count // (threads * _SHARES_PER_THREAD)
    size = max(1, min(size, largest_share))
    starts = range(0, count, size)
    if threads == 1 or len(starts) <= 1:
        return [work(query, start, min(start + size, count)) for start in starts]

    ending, cancel = threading.Event(), query.cancel
    stoppable = query._replace(cancel=lambda: ending.is_set() or (cancel is not None and cancel()))
    untaken = iter(starts)
    answers: dict[int, Answers] = {}

    def take_shares() -> None:
        for start in untaken:
            answers[start] = work(stoppable, start, min(start + size, count))

    with ThreadPoolExecutor(threads, "gridmove") as pool:
        try:
            futures = [pool.submit(take_shares) for _ in starts[:threads]]
            # A signal that lands on another thread does not wake this one, which must handle it.
            while True:
                failed_or_all, running = wait(futures, _SECONDS_ASLEEP, FIRST_EXCEPTION)
                if not running or any(future.exception() for future in failed_or_all):
                    break
        finally:
            ending.set()
    for future in failed_or_all:
        future.result()
    return [answers[start] for start in starts]
