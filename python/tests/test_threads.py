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
    """The signal comes from a Python thread, which could not run if the GIL were held."""
    planner, searching = Planner(Map.from_costs(COSTS)), threading.Event()
    before, thread_count = planner.cost((0, 0), (9, 9)), threading.active_count()

    def press():
        searching.wait()
        threading.Event().wait(0.1)
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts background jobs with the signal ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    presser = threading.Thread(target=press, daemon=True)
    presser.start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[question](planner, threads=threads, cancel=searching.set)
    presser.join()
    signal.signal(signal.SIGINT, handler)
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
            with contextlib.suppress(gridmove.BusyError):
                planner.map.set_cells((119, 119), cost=1 + turn % 2)
        return planner.solve((0, 0), (119, 119)).cost

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(300))) <= answers
