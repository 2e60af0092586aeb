import signal

import numpy as np
import pytest

import gridmove
from gridmove import Map, MapStack, Planner


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_and_a_matrix_answer_as_single_queries_do(threads):
    random = np.random.default_rng(5)
    planner = Planner(Map.from_costs(random.integers(0, 5, (20, 45))), "domino")
    starts, goals = random.integers(0, (20, 45), (2, 120, 2))
    singles = [planner.solve(start, goal) for start, goal in zip(starts, goals, strict=True)]
    batch = planner.batch(starts, goals, plans=True, prepare=False, threads=threads)
    assert batch.plans == singles
    assert batch.statuses.tolist() == [plan.status for plan in singles]
    assert len(set(batch.statuses)) > 2
    assert batch.costs.tolist() == [plan.cost for plan in singles]
    assert np.array_equal(planner.batch(starts, goals, threads=threads).costs, batch.costs)
    assert np.array_equal(planner.matrix(starts, goals, threads=threads).diagonal(), batch.costs)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_stack_answers_as_single_maps_do(threads):
    random = np.random.default_rng(6)
    cells = random.integers(0, 5, (9, 14, 60)).transpose(2, 0, 1)
    starts, goals = random.integers(0, (9, 14), (2, 60, 2))
    stack = MapStack.from_costs(cells)
    outward = stack.fields(starts, piece="king", threads=threads)
    inward = stack.fields(goal=goals, piece="king", threads=threads, out=np.empty(cells.shape))
    plans = stack.batch(starts, goals, "king", plans=True, threads=threads).plans
    for i, one in enumerate(cells):
        planner = Planner(Map.from_costs(one), "king")
        assert np.array_equal(outward[i], planner.field(starts[i]))
        assert np.array_equal(inward[i], planner.field(goal=goals[i]))
        assert plans[i] == planner.solve(starts[i], goals[i])


def test_nothing_asked_is_nothing_answered():
    planner = Planner([".."])
    assert len(planner.batch([], [])) == len(planner.batch((0, 0), [])) == 0
    assert planner.matrix([(0, 0)], []).shape == (1, 0)
    assert MapStack.from_walls(np.zeros((0, 2, 2))).fields((0, 0)).shape == (0, 2, 2)


@pytest.mark.parametrize("bad", [np.nan, -1, 1e300])
def test_a_bad_cell_names_its_map(bad):
    cells = np.ones((100, 3, 4))
    cells[77, 1, 2] = bad
    with pytest.raises(gridmove.BadInputError, match=r"\(1, 2\) of map 77"):
        MapStack.from_costs(cells).fields((0, 0), threads=2)


def test_threads_share_what_was_prepared_and_costs_stay_the_same():
    walls = np.zeros((127, 128), bool)
    walls[1::4, :-1] = walls[3::4, 1:] = True
    planner = Planner(Map.from_walls(walls), "octile")
    starts, goals = np.random.default_rng(11).choice(np.argwhere(~walls), (2, 2000))
    plain = planner.batch(starts, goals, prepare=False)
    assert np.array_equal(planner.batch(starts, goals, threads=3).costs, plain.costs)
    table, shares = planner.matrix(starts[:9], goals[:9], prepare=False), []
    assert planner.prepare(10**6, starts, goals, progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1
    assert np.array_equal(planner.batch(starts, goals, threads=3).costs, plain.costs)
    assert np.array_equal(planner.matrix(starts[:9], goals[:9]), table)
    planner.map.set_cells(np.s_[:, :], cost=1)
    assert planner.cost((0, 0), (126, 0)) == 126


def test_preparation_stops_at_ctrl_c():
    planner = Planner(Map.from_walls(np.random.default_rng(4).random((300, 300)) < 0.2), "octile")
    with pytest.raises(KeyboardInterrupt):
        planner.prepare(
            10**7, progress=lambda done: done < 1 and signal.raise_signal(signal.SIGINT)
        )
    with pytest.raises(gridmove.CancelledError):
        planner.prepare(10**7, cancel=lambda: True)
