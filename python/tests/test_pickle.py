import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from stored import things

import gridmove
from gridmove import WALL, Map, MapStack, Piece, Planner


def again(thing):
    return pickle.loads(pickle.dumps(thing))


def contents(world):
    cells = [world.cell(cell) for cell in np.ndindex(world.shape)]
    return cells, world.fences(), world.links(), world.resolution, world.starts, world.goals


@pytest.mark.parametrize("clone", [again, copy.copy, copy.deepcopy])
@pytest.mark.parametrize("fine", [False, True])
def test_a_map_comes_back_whole_and_apart(clone, fine):
    if fine:
        world = Map.from_costs(np.random.default_rng(8).random((20, 30)) + 1)
    else:
        world = Map(["S~>", "#.G"], legend={"~": 3}, resolution=0.25)
    world.set_cells((1, 1), cost=2, symbol="mud", arrow="south")
    world.add_fence((0, 0), (1, 0))
    world.add_link((0, 0), (1, 2), 1.5)
    other = clone(world)
    assert contents(other) == contents(world)
    other.set_cells((0, 0), cost=WALL)
    assert other.wall_count == world.wall_count + 1


@pytest.mark.parametrize("name", [*gridmove.PIECES, "rook:limit=2", "vehicle:3x2,headings=8"])
def test_a_piece_makes_the_same_plans(name):
    planner = Planner(Map.from_walls(np.zeros((12, 12))), name)
    assert again(planner.piece) == Piece(name)
    assert again(planner).solve((4, 4), (8, 8)) == planner.solve((4, 4), (8, 8))


def test_results_come_back_as_they_were_before_an_edit():
    planner = Planner(["S...", ".#.G"], "rook")
    plan, field = planner.solve(cancel=lambda: False), planner.field(cancel=lambda: False)
    batch = planner.batch((0, 0), [(1, 1), (1, 3)], plans=True)
    planner.check(again(plan))
    planner.map.set_cells((0, 1), cost=WALL)
    assert again(again(plan)) == plan
    assert np.array_equal(again(plan).path, plan.path)
    assert np.array_equal(again(field), field)
    assert again(field).plan((1, 3)) == field.plan((1, 3))
    assert again(batch).plans == batch.plans


def test_stacks_and_errors_cross_processes_too():
    stack = again(MapStack.from_walls(np.zeros((2, 1, 2))))
    assert stack.fields((0, 0)).tolist() == [[[0, 1]]] * 2
    with pytest.raises(gridmove.BadInputError) as caught:
        Map([".?"])
    assert (str(again(caught.value)), again(caught.value).column) == (str(caught.value), 2)


def test_what_the_first_release_stored_opens_whole():
    old, new = pickle.loads(Path(__file__).with_name("stored-1.pickle").read_bytes()), things()
    for name in "map", "fine map":
        assert contents(old[name]) == contents(new[name])
    assert old["kind"] == new["kind"]
    assert old["piece"] == new["piece"]
    vehicle = Planner(Map.from_walls(np.zeros((9, 9))), old["vehicle"])
    assert len(vehicle.piece.poses) == 8
    assert vehicle.solve((2, 2), (6, 6))
    assert old["planner"].solve().cost == old["plan"].cost == 4.5
    assert old["plan"].path[[0, -1]].tolist() == [[0, 0], [2, 4]]
    old["planner"].check(old["plan"])
    assert old["no plan"].status == "goal_blocked"
    assert np.array_equal(old["field"], new["field"])
    assert old["field"].cost((0, 4)) == 2
    assert old["batch"].costs.tolist() == [plan.cost for plan in old["batch"].plans] == [4.5, WALL]
    assert old["stack"].fields((0, 0)).tolist() == [[[0, 1, 2]], [[0, WALL, WALL]]]
    assert old["kinds"].fields((0, 0)).tolist() == [[[0, 4, 5]]]
    assert (type(old["error"]), old["error"].column) == (gridmove.BadInputError, 2)
