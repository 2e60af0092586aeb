"""A turn, units, flow fields, searches over frames and a designer's questions."""

import gc
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gridmove
from gridmove import WALL, BadInputError, Kind, Map, Planner, Units


def again(thing):
    return pickle.loads(pickle.dumps(thing))


def empty(rows, columns, piece="walker"):
    return Planner(Map.from_walls(np.zeros((rows, columns))), piece)


def rough(side):
    return Planner(Map.from_costs(np.random.default_rng(2).integers(1, 9, (side, side))))


def test_ties_smoothing_and_directions():
    planner = empty(9, 9)
    runs, line = (
        planner.solve((0, 0), (8, 8), ties=ties, smooth=True) for ties in ("runs", "line")
    )
    assert np.abs(line.path @ [1, -1]).max() <= 2 < np.abs(runs.path @ [1, -1]).max()
    assert [place.cell for place in again(line).waypoints] == [(0, 0), (8, 8)]
    assert {move.direction for move in again(line).moves} == {"south", "east"}
    assert again(line.moves[0]).direction == line.moves[0].direction


def test_a_turn_advances_and_an_archer_needs_sight():
    planner = empty(1, 9)
    part = planner.solve((0, 0), (0, 8), advance=3)
    assert (part.status, part.cost, part.remaining, part.end.cell) == ("partial", 3, 5, (0, 3))
    assert planner.batch((0, 0), [(0, 2), (0, 8)], advance=3).statuses.tolist() == [
        "found",
        "partial",
    ]
    planner = Planner(["S#G", "..."])
    assert not planner.map.sees((0, 0), (0, 2))
    assert planner.map.sees((1, 0), (1, 2))
    assert planner.cost(within=2) == 0 < planner.cost(within=2, sight=True)
    assert empty(4, 4).cost((0, 0), (3, 3), within=3, metric="chebyshev") == 0


def test_units_stay_and_results_keep_them_as_they_were():
    planner = empty(1, 6)
    units = Units(planner.map)
    units.put(1, (0, 0))
    units.put(2, (0, 1))
    units.put(3, (0, 3), team=1, piece="domino")
    reach = planner.range(None, 9, units=units, unit=1)
    assert reach.index[1].tolist() == [0, 2]
    assert (units.at((0, 4)), units.at((0, 5)), units[3].cell) == (3, None, (0, 3))
    assert planner.cost(goal=(0, 5), units=units, unit=1, enemies="pass") == 5
    stored = again(units)
    units.put(3, (0, 4))
    assert (units.at((0, 5)), stored.at((0, 5)), list(stored)) == (3, None, [1, 2, 3])
    assert planner.cost(goal=(0, 5), units=units, unit=1, within=2) == 3
    units.remove(3)
    assert np.array_equal(again(reach), reach)
    assert again(reach).picture().svg() == reach.picture().svg()
    with pytest.raises(BadInputError, match="no unit 3"):
        planner.solve(goal=(0, 5), units=units, unit=3)


def test_units_may_change_during_a_search_which_does_not_see_it():
    planner = rough(300)
    units = Units(planner.map)
    units.put(1, (0, 0))
    field = planner.field(units=units, unit=1, cancel=lambda: units.put(2, (299, 299), team=1))
    assert field.cost((299, 299)) < WALL == planner.cost(goal=(299, 299), units=units, unit=1)


def test_costs_at_the_ends_via_and_visit():
    planner = empty(1, 7)
    assert planner.solve((0, 2), [(0, 0), (0, 6)], goal_costs=[9, 1]).cost == 5
    assert planner.matrix([(0, 0), (0, 1)], (0, 6), start_costs=[1, 10]).tolist() == [[7], [15]]
    assert planner.batch((0, 0), [(0, 1), (0, 2)], goal_costs=[5, 0]).costs.tolist() == [6, 2]
    grid = np.array([[5, WALL, WALL, WALL, WALL, 4, 0]])
    assert again(planner.field(goal_grid=grid)).costs().tolist() == [[5, 5, 4, 3, 2, 1, 0]]
    with pytest.raises(BadInputError, match="subtract the least"):
        planner.field(goal_grid=-grid)
    assert planner.cost((0, 3), (0, 3), via=[(0, 6), (0, 0), (0, 5)]) == 16
    assert planner.cost((0, 1), visit=[(0, 6), (0, 0), (0, 5)]) == 7


def test_a_fields_arrays_lead_to_the_nearest_goal():
    planner = rough(30)
    goals = np.array([(0, 0), (29, 29)])
    field = planner.field(goal=goals)
    arrays = field.arrays()
    assert np.array_equal(arrays.costs, field)
    at = np.stack(np.indices((30, 30)), axis=-1)
    for _ in range(100):
        at = arrays.neighbours[at[..., 0], at[..., 1]]
    assert np.array_equal(at, goals[arrays.ends])
    assert planner.piece.moves[arrays.moves[5, 5]] == field.next((5, 5)).name
    nothing = planner.field(goal=(0, 0), blockers=(0, 0)).arrays()
    assert (nothing.moves[3, 4], nothing.neighbours[3, 4].tolist()) == (-2, [3, 4])


def finish(search):
    pauses = 0
    while (plan := search.solve()).status == "paused":
        pauses += 1
    return plan, pauses


def test_searches_finish_while_the_map_changes():
    planner = rough(200)
    expected = planner.field((0, 0))
    to_plan, to_field = (
        planner.search((0, 0), (199, 199), work_limit=20),
        planner.search((0, 0), work_limit=20),
    )
    while (field := to_field.field()) is None:
        planner.map.set_cells((0, 0), cost=planner.map.cell((0, 0)).cost)
    plan, pauses = finish(to_plan)
    assert np.array_equal(field, expected)
    assert (plan.cost, pauses > 1) == (expected.cost((199, 199)), True)
    with pytest.raises(BadInputError, match="ended"):
        to_plan.solve()
    with pytest.raises(BadInputError, match="map changed"):
        again(field)


def test_threads_may_step_and_drop_searches():
    planner = rough(100)

    def run(row):
        planner.search((0, 0), (99, 99), work_limit=1).solve()
        return finish(planner.search((0, 0), (row, 99), work_limit=5))[0].cost

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, range(40))) == planner.field((0, 0)).costs()[:40, 99].tolist()
    search = planner.search((0, 0), (99, 99), work_limit=5)
    planner = None
    gc.collect()
    assert finish(search)[0]


def test_a_paused_call_with_a_grid_goes_on():
    planner, grid = rough(100), np.full((100, 100), WALL)
    grid[99, 99] = 1
    statuses = [planner.solve((0, 0), goal_grid=grid, work_limit=20).status for _ in range(300)]
    assert statuses[0] == "paused"
    assert "found" in statuses


def test_a_designers_questions():
    assert (
        len(set(map(str, (plan.path for plan in empty(3, 3).plans((0, 0), (2, 2), most=9))))) == 6
    )
    assert len(empty(50, 50, "rook").moves((0, 0))) == 98
    assert [move.direction for move in Planner(["S.", "#."]).moves()] == ["east"]
    traps = Planner(["G.S>.."]).traps(most=2)
    assert (traps.count, [place.cell for place in traps.places]) == (3, [(0, 3), (0, 4)])
    assert (traps.status, Planner(["G#"]).traps((0, 1)).status) == ("found", "start_blocked")


def test_a_cost_can_keep_its_symbol():
    world = Map([".~"], legend={"~": 3})
    world.set_cells((0, 1), cost=5, keep_symbols=True)
    assert world.cell((0, 1)) == Kind(5, "~")


def test_statuses_stand_in_for_exceptions_on_request():
    planner = empty(3, 3)
    assert planner.solve((0, 0), [], lenient=True).status == "goal_blocked"
    assert planner.field(goal=[], lenient=True).status == "goal_blocked"
    for click in (-5, 9), np.array([[-5, 9]]):
        assert planner.solve((2, 0), click, nearest=True, lenient=True).end.cell == (0, 2)
    with pytest.raises(gridmove.BadInputError, match="outside"):
        planner.solve((2, 0), (-5, 9), nearest=True)
