import heapq
import xml.etree.ElementTree as xml

import numpy as np
import pytest

import gridmove
from gridmove import WALL, Map, Piece, Place, Planner


def dijkstra(costs, start):
    best, queue = np.full(costs.shape, np.inf), [(0.0, start)]
    while queue:
        cost, (row, column) = heapq.heappop(queue)
        if cost < best[row, column]:
            best[row, column] = cost
            for cell in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
                if 0 <= cell[0] < len(costs) and 0 <= cell[1] < len(costs[0]) and costs[cell]:
                    heapq.heappush(queue, (cost + costs[cell], cell))
    return best


@pytest.mark.parametrize("shape", [(1, 9), (23, 41), (150, 70), (2, 9000)])
def test_fields_plans_and_matrices_agree_with_dijkstra(shape):
    random = np.random.default_rng(3)
    costs = random.integers(0 if shape[0] > 2 else 1, 7, shape)
    start = shape[0] // 2, 4
    costs[start] = 1
    expected, planner = dijkstra(costs, start), Planner(Map.from_costs(costs))
    field = planner.field(start)
    assert np.array_equal(field, expected)
    goals = random.integers(0, shape, (20, 2))
    assert np.array_equal(planner.matrix(start, goals)[0], expected[tuple(goals.T)])
    for goal in goals:
        assert field.cost(goal) == planner.cost(start, goal) == expected[tuple(goal)]
        for plan in filter(None, [planner.solve(start, goal), field.plan(goal)]):
            assert costs[plan.index][1:].sum() == plan.cost == expected[tuple(goal)]
            planner.check(plan)
    assert np.array_equal(planner.range(start, 12).index, np.nonzero(expected <= 12))


def test_a_path_spells_out_rides_but_not_jumps_or_links():
    world = Map(["....", "###.", "...."])
    ride = gridmove.solve(world, (0, 0), (2, 3), "rook")
    assert [place.cell for place in ride.places] == [(0, 0), (0, 3), (2, 3)]
    assert ride.path.tolist() == [[0, 0], [0, 1], [0, 2], [0, 3], [1, 3], [2, 3]]
    assert gridmove.solve(world, (0, 0), (2, 1), "knight").path.tolist() == [[0, 0], [2, 1]]
    world.add_link((0, 0), (2, 0), 1)
    jump = gridmove.solve(world, (0, 0), (2, 0))
    assert (jump.moves[0].name, jump.path.tolist()) == ("link", [[0, 0], [2, 0]])


def test_poses_and_footprints():
    planner = Planner(["...", "..."], "domino")
    plan = planner.solve((0, 0, "vertical"), (0, 1, "vertical"))
    assert (plan.start, plan.end) == (Place(0, 0, "vertical"), Place(0, 1, "vertical"))
    assert np.transpose(plan.covered).tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert planner.field(plan.start).costs("vertical").tolist() == [[0, 1, 2], [np.inf] * 3]
    assert planner.piece.footprint("horizontal") == [(0, 0), (0, 1)]


def test_a_piece_from_text():
    piece = Piece.parse("piece east\nterrain '#' 5\nmove go by 1,0")
    assert gridmove.solve([".#."], (0, 0), (0, 2), piece).cost == 6
    assert not gridmove.solve([".#."], (0, 2), (0, 0), piece)


def test_each_option_reaches_the_search():
    planner = Planner(["S...G"])
    assert planner.solve(blockers=[(0, 2)]).status == "unreachable"
    assert planner.solve(blockers=np.array([[0, 0, 1, 0, 0]], bool), nearest=True).end.column == 1
    assert planner.solve(stops=(0, 2)).status == "unreachable"
    assert planner.solve(max_cost=3).status == "over_limit"
    assert planner.cost(within=1) == 3
    assert planner.range((0, 0), 2, allies=[(0, 1)]).index[1].tolist() == [0, 2]
    assert planner.cost([(0, 0), (0, 3)]) == 1


def test_count_why_and_next():
    assert Planner(["S..", "..G"]).count() == 3
    assert Planner(Map.from_walls(np.zeros((50, 50)))).count((0, 0), (49, 49)) == "overflow"
    assert Planner(["S.#G"]).why() == [(0, 2)]
    assert Planner(["S.G"], "knight").why() is None
    field = Planner(["..."]).field(goal=(0, 2))
    assert (field.next((0, 0)).to.cell, field.next((0, 2))) == ((0, 1), None)


def test_no_plan_is_an_empty_answer():
    planner = Planner(["#."])
    plan, field = planner.solve((0, 0), (0, 1)), planner.field((0, 0))
    assert (bool(plan), plan.status, plan.cost, plan.moves) == (False, "start_blocked", np.inf, [])
    assert np.ones((1, 2))[plan.index].size == 0
    assert not field and np.isinf(field).all() and not field.plan((0, 1))


def test_a_paused_search_goes_on():
    planner = Planner(Map.from_costs(np.random.default_rng(4).integers(1, 9, (99, 99))))
    answers = [planner.solve((0, 0), (98, 98), work_limit=10) for _ in range(200)]
    assert answers[0].status == "paused"
    assert next(filter(None, answers)).cost == planner.cost((0, 0), (98, 98))


def test_check_names_the_bad_move():
    planner = Planner(["S..G"])
    plan = planner.solve()
    planner.map.set_cells((0, 2), cost=WALL)
    with pytest.raises(gridmove.IllegalPlanError, match=r"\(0, 2\)") as caught:
        planner.check(plan)
    assert caught.value.move == 1


def test_everything_shows_in_a_notebook(tmp_path):
    planner = Planner(["S.#", "..G"], "domino")
    for thing in planner.map, planner.piece, planner.field(), planner.solve():
        assert xml.fromstring(thing._repr_svg_()).tag.endswith("svg")
    picture = planner.solve().picture(title="<a> & b")
    assert "<a> & b" in "".join(xml.fromstring(picture.svg()).itertext())
    picture.save(tmp_path / "plan.png")
    assert [path.read_bytes()[:4] for path in tmp_path.iterdir()] == [b"\x89PNG"]


@pytest.mark.parametrize("edits", [1, 5000])
def test_a_result_keeps_the_map_as_it_was(edits):
    planner = Planner(["S...", "...G"])
    plan = planner.solve()
    before = plan.picture().svg()
    planner.map.add_fence((0, 0), (0, 1))
    for edit in range(edits):
        planner.map.set_cells((edit % 2, 1 + edit % 3), cost=2 + edit % 5)
    assert plan.picture().svg() == before != planner.solve().picture().svg()
