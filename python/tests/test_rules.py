"""Counters, heights and layers."""

import copy
import pickle

import numpy as np
import pytest

import gridmove
from gridmove import WALL, BadInputError, Map, MapStack, Piece, Place, Planner

THIEF = Piece.parse("""piece thief
symmetry all
flag key
counter picks 0..2
terrain D wall if not key
touch k then key = 1
move step by 1,0
""")
CLIMBER = Piece.parse("piece climber\nsymmetry all\nmove step by 1,0 rise ..1 climb 2")
FLYER = Piece.parse(
    "piece flyer\nsymmetry all\nmove step by 1,0\nmove up by 0,0,1\nmove down by 0,0,-1"
)


def again(thing):
    return pickle.loads(pickle.dumps(thing))


def floors():
    walls = np.zeros((2, 1, 3), bool)
    walls[0, 0, 1] = True
    return Map.from_walls(walls)


def test_counters_start_as_told_and_show_on_plans_and_fields():
    planner = Planner(["k.SDG"], THIEF)
    plan = planner.solve()
    assert [place.counters["key"] for place in plan.places] == [0, 0, 1, 1, 1, 1, 1]
    assert planner.cost(counters={"key": 1}) == planner.cost(plan.places[4]) == 2
    assert plan.places[0] != plan.places[4]
    assert tuple(plan.places[0]) == tuple(plan.places[4])
    assert again(plan).places == plan.places
    planner.check(again(plan))
    field = planner.field()
    assert (field.cost((0, 2)), field.cost(plan.places[4])) == (0, 4)
    assert again(planner.field(counters={"key": 1})).cost((0, 4)) == 2
    assert planner.matrix([(0, 2), (0, 4)], counters={"key": 1}).tolist() == [[0, 2], [2, 0]]
    assert planner.batch((0, 2), [(0, 4), (0, 0)]).costs.tolist() == [6, 2]
    assert THIEF.counters["picks"] == (0, 2, 0)


@pytest.mark.parametrize(("counters", "words"), [({"kye": 1}, "key"), ({"picks": 3}, "0 to 2")])
def test_a_wrong_counter_is_named(counters, words):
    with pytest.raises(BadInputError, match=words):
        Planner(["k.SDG"], THIEF).solve(counters=counters)


def test_a_piece_with_its_own_goal_needs_none():
    piece = Piece.parse(THIEF.text + "goal if key\n")
    planner = Planner(["k.SD"], piece)
    assert planner.solve().end.cell == (0, 0)
    assert planner.batch([(0, 1), (0, 2)], None).costs.tolist() == [1, 2]


def test_a_terrain_rule_for_an_absent_symbol_is_warned_of_once():
    with pytest.warns(gridmove.InputWarning, match="nowhere in the map: 'D'") as caught:
        planner = Planner(["S.G"], THIEF)
    assert caught[0].filename == __file__
    assert again(planner).cost() == 2
    Planner(Map.from_costs([[1, 3]]), Piece.parse("piece a\nterrain 3 1\nmove go by 1,0"))


def test_heights_are_arrays_and_can_be_edited():
    world = Map.from_walls(np.zeros((1, 3)), heights=[[0, 1, 3]])
    planner = Planner(world, CLIMBER)
    field = planner.field((0, 0))
    world.paste((0, 2), heights=2)
    assert planner.cost((0, 0), (0, 2)) == 6
    assert again(field).costs().tolist() == [[0, 3, WALL]]
    assert again(world).heights().tolist() == [[0, 1, 2]]
    assert Map(["..."], heights=["0aE"], height_legend={"E": 7}).heights().tolist() == [[0, 0, 7]]
    with pytest.raises(BadInputError, match=r"\(0, 1\) is nan"):
        world.paste(heights=[[0, np.nan, 0]])
    with pytest.raises(BadInputError, match="shape"):
        Map(["..."], heights=np.zeros((3, 1)))


def test_raster_costs_are_those_of_scikit_image():
    graph = pytest.importorskip("skimage.graph")
    costs = np.random.default_rng(3).uniform(0.5, 9, (40, 50))
    costs[costs > 8] = np.inf
    costs[5, 7] = 1
    expected, _ = graph.MCP_Geometric(costs).find_costs([(5, 7)])
    found = Planner(Map.from_costs(costs), "raster").field((5, 7)).costs()
    np.testing.assert_allclose(found, expected, rtol=1e-6)
    assert np.array_equal(MapStack.from_costs([costs]).fields((5, 7), piece="raster")[0], found)


def test_layers_are_the_first_axis():
    world = floors()
    planner = Planner(world, FLYER)
    plan = planner.solve((0, 0), (0, 0, 2))
    assert plan.path.tolist() == [[0, 0, 0], [1, 0, 0], [1, 0, 1], [1, 0, 2], [0, 0, 2]]
    assert not world.walls()[plan.index].any()
    assert len(plan.covered) == 3
    assert plan.places[1] == Place(0, 0, "default", layer=1) == again(plan).places[1]
    assert planner.cost((0, 0), (0, 2)) == 3
    assert planner.cost(plan.places[1], [(0, 0, 2)]) == 3
    assert planner.field((0, 0)).costs().tolist() == [[[0, WALL, 4]], [[1, 2, 3]]]
    assert planner.matrix(np.array([[0, 0, 0], [1, 0, 2]])).tolist() == [[0, 3], [3, 0]]
    assert planner.batch([(0, 0), (1, 0, 0)], (0, 0, 2), threads=2).costs.tolist() == [4, 3]
    assert planner.why((0, 0), (0, 0, 2), blockers=(1, 0, 1)) in ([(0, 0, 1)], [(1, 0, 1)])
    assert plan.picture(layer=1).svg() != plan.picture().svg()
    assert world.picture(obstacles=(0, 0, 1)).svg() != world.picture(obstacles=(1, 0, 1)).svg()
    planner.check(again(plan))
    with pytest.raises(BadInputError, match="no layer 2"):
        planner.solve((2, 0, 0), (0, 2))


def test_layers_of_text_keep_their_marks():
    stacked = Map.from_layers([Map(["S#."]), Map(["..G"])], wrap=True)
    for world in stacked, Map(["S#.", "", "..G"], layers=True, wrap=True):
        assert (world.shape, world.starts, world.goals) == ((2, 1, 3), ((0, 0, 0),), ((1, 0, 2),))
        assert again(world).wraps
        assert gridmove.solve(world, piece=FLYER).cost == 3


def contents(world):
    cells = [world.cell(cell) for cell in np.ndindex(world.shape)]
    return cells, world.heights().tolist(), world.fences(), world.links()


@pytest.mark.parametrize("seed", range(4))
def test_any_edits_can_be_copied_and_looked_back_on(seed):
    random = np.random.default_rng(seed)
    shape = 2, 18, 20
    world = Map.from_costs(
        random.uniform(1, 3, shape) if seed % 2 else random.integers(0, 9, shape)
    )

    def cell():
        return tuple(random.integers(0, (2, 16, 16)).tolist())

    edits = [
        lambda: world.set_cells(cell()[1:], cost=WALL),
        lambda: world.set_cells(random.random(shape) < 0.1, cost=2, symbol="~", spare_walls=True),
        lambda: world.paste(costs=random.uniform(1, 2, shape), keep_symbols=True, spare_walls=True),
        lambda: world.paste(cell(), heights=random.random((2, 3))),
        lambda: world.paste(cell()[1:], walls=random.random((3, 3)) < 0.3),
        lambda: world.inflate(random.integers(0, 4).item()),
        lambda: world.add_link(cell(), cell(), 2),
        lambda: world.add_fence((1, 2, 3), (1, 3, 3)),
    ]
    moments = []
    for index in random.integers(0, len(edits), 20):
        moments.append((world._history.now(), contents(world)))
        edits[index]()
    for version, was in moments:
        past = copy.copy(world)
        past._history = again(version).history
        assert contents(past) == was
    other = again(world)
    for each in world, other:
        each.inflate(0)
    assert contents(other) == contents(world)
