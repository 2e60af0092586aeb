import contextlib
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gridmove
from gridmove import Map, MapStack, Planner

COSTS = np.random.default_rng(10).integers(1, 9, (400, 400))
CORNERS = np.zeros((500_000, 2), np.int16), (399, 399)

# Each would take many minutes, so a test ends only if the search is stopped.
ENDLESS = {
    "batch": lambda planner, **how: planner.batch(*CORNERS, **how),
    "matrix": lambda planner, **how: planner.matrix(*CORNERS, **how),
    "stack": lambda _, **how: MapStack.from_costs(
        np.broadcast_to(COSTS, (len(CORNERS[0]), *COSTS.shape))
    ).batch(*CORNERS, **how),
}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("question", ENDLESS)
def test_ctrl_c_stops_a_search_and_leaves_all_usable(question, threads):
    """A Python thread, which could not run if the GIL were held, signals itself: so the main
    thread is not woken."""
    planner, searching = Planner(Map.from_costs(COSTS)), threading.Event()
    before, thread_count = planner.cost((0, 0), (9, 9)), threading.active_count()

    def press():
        searching.wait()
        threading.Event().wait(0.1)
        signal.pthread_kill(threading.get_ident(), signal.SIGINT)

    presser = threading.Thread(target=press, daemon=True)
    presser.start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[question](planner, threads=threads, cancel=searching.set)
    presser.join()
    assert threading.active_count() == thread_count
    planner.map.set_cells((399, 0), cost=3)
    assert planner.cost((0, 0), (9, 9)) == before


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("question", ENDLESS)
def test_cancel_stops_a_search(question, threads):
    planner = Planner(Map.from_costs(COSTS))
    with pytest.raises(gridmove.CancelledError):
        ENDLESS[question](planner, threads=threads, cancel=lambda: True)


@pytest.mark.parametrize("question", ["solve", "cost", "count"])
def test_one_search_can_be_stopped_midway(question):
    ask = getattr(Planner(Map.from_costs(COSTS)), question)
    with pytest.raises(ZeroDivisionError):
        ask((0, 0), (399, 399), cancel=lambda: 1 / 0)


def test_threads_share_a_planner_while_another_edits_its_map():
    planner = Planner(Map.from_costs(COSTS[:120, :120]))
    answers = set()
    for cost in 1, 2:
        planner.map.set_cells((119, 119), cost=cost)
        answers.add(planner.cost((0, 0), (119, 119)))

    def work(turn):
        if turn % 3 == 0:
            planner.map.set_cells((119, 119), cost=1 + turn % 2)
        return planner.solve((0, 0), (119, 119)).cost

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(300))) <= answers


@contextlib.contextmanager
def held_batch(planner, threads):
    """A batch on another thread that stays in its first searches until the block ends."""
    searching, go_on = threading.Event(), threading.Event()

    def hold():
        searching.set()
        go_on.wait()

    with ThreadPoolExecutor(3) as pool:
        batch = pool.submit(planner.batch, [(0, 0)] * 40, (0, 2), threads=threads, cancel=hold)
        searching.wait()
        try:
            yield pool, batch
        finally:
            go_on.set()


@pytest.mark.parametrize("threads", [1, 2])
def test_an_edit_waits_for_a_batch_and_later_searches_wait_for_the_edit(threads):
    planner = Planner(["..."])
    with held_batch(planner, threads) as (pool, batch):
        edit = pool.submit(planner.map.set_cells, (0, 1), cost=5)
        while gridmove._native.map_pin(planner.map._history.handle):  # until the edit is queued
            assert not edit.done()
        later = pool.submit(planner.cost, (0, 0), (0, 2))
        with pytest.raises(TimeoutError):
            later.result(0.05)
    edit.result()
    assert batch.result().costs.tolist() == [2] * 40
    assert later.result() == 6


def test_an_edit_from_a_thread_of_a_batch_is_refused():
    planner = Planner(["..."])
    with pytest.raises(gridmove.BusyError):
        planner.matrix(
            [(0, 0)] * 40, threads=2, cancel=lambda: planner.map.set_cells((0, 1), cost=5)
        )
    assert planner.cost((0, 0), (0, 2)) == 2


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_is_not_busy():
    planner = Planner(["..."])
    with held_batch(planner, 2):
        child = os.fork()
        if not child:
            cost = 0
            try:
                signal.alarm(20)
                planner.map.set_cells((0, 1), cost=5)
                cost = int(planner.batch([(0, 0)] * 40, (0, 2), threads=2).costs[-1])
            finally:
                os._exit(cost)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 6
