import numpy as np
import pytest
from distributed import Client
from manual import ROOT, examples_of

import gridmove


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")
def test_the_recipe_matches_one_process_and_sends_the_map_once():
    def count_arrivals():
        import gridmove._history as history

        restore, history.arrivals = history._restore_history, []
        history._restore_history = lambda state: history.arrivals.append(1) or restore(state)

    def report(dask_worker):
        import os

        import gridmove._history as history

        return os.getpid(), len(history.arrivals), dask_worker.state.executed_count

    recipe = {"__name__": "recipe"}
    (text,) = [text for _, text in examples_of(ROOT / "docs/python.md") if "distributed" in text]
    exec(text, recipe)
    random = np.random.default_rng(7)
    world = gridmove.Map.from_costs(random.integers(0, 6, (60, 90)))
    world.add_link((3, 3), (50, 80), 2)
    planner = gridmove.Planner(world, "domino")
    starts, goals = random.integers(0, (60, 90), (2, 300, 2))

    with Client(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0") as client:
        client.run(count_arrivals)
        client.register_plugin(recipe["SharedPlanner"](planner))
        costs = recipe["spread_batch"](client, starts, goals)
        matrix = recipe["spread_matrix"](client, starts[:10], goals)  # fewer rows than shares
        processes, arrivals, tasks = zip(*client.run(report).values(), strict=True)

    assert 0 < np.isfinite(costs).sum() < len(costs)
    assert np.array_equal(costs, planner.batch(starts, goals).costs)
    assert np.array_equal(matrix, planner.matrix(starts[:10], goals))
    assert len(set(processes)) == 2
    assert arrivals == (1, 1)
    assert min(tasks) > 0
