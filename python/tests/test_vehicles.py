"""Steering, lattices and costmaps."""

import copy
import math
import pickle

import numpy as np
import pytest

import gridmove
from gridmove import WALL, BadInputError, Map, Piece, Planner

CAR = "vehicle:0.6x0.4m,radius=0.5"
ENVIRONMENT = """discretization(cells): 4 3
obsthresh: 254
cost_inscribed_thresh: 253
cost_possibly_circumscribed_thresh: 128
cellsize(meters): 0.5
nominalvel(mpersecs): 2.0
timetoturn45degsinplace(secs): 1.0
start(meters,rads): 0.25 0.25 1.5708
end(meters,rads): 0.25 1.25 1.5708
environment:
0 0 0 0
0 0 254 0
0 0 0 0
"""


def primitives():
    """One cell forward, for each of four headings."""
    text = "resolution_m: 0.5\nnumberofangles: 4\ntotalnumberofprimitives: 4\n"
    for angle, (x, y) in enumerate([(1, 0), (0, 1), (-1, 0), (0, -1)]):
        yaw = angle * math.pi / 2
        text += f"primID: 0\nstartangle_c: {angle}\nendpose_c: {x} {y} {angle}\n"
        text += "additionalactioncostmult: 1\nintermediateposes: 2\n"
        text += f"0 0 {yaw:.4f}\n{x / 2} {y / 2} {yaw:.4f}\n"
    return text


def yard():
    return Map.from_walls(np.zeros((60, 60)), resolution=0.1, origin=(-1, -1))


def test_a_car_drives_between_yaws_along_a_dense_path():
    world = yard()
    start, goal = world.cell_at(x=0.05, y=0.05), world.cell_at(x=3.05, y=3.05)
    plan = gridmove.solve(world, (*start, 0.0), (*goal, "90deg"), CAR)
    assert (plan.start.pose, plan.end.pose) == ("east", "north")
    path = plan.dense_path("0.05m")
    np.testing.assert_allclose(path[["x_m", "y_m", "yaw"]][-1].tolist(), (3.05, 3.05, math.pi / 2))
    assert path[["row", "column"]][0].tolist() == start
    steps = np.hypot(np.diff(path["x_m"]), np.diff(path["y_m"]))
    assert steps.max() <= 0.05 + 1e-9
    assert (np.abs(np.diff(np.unwrap(path["yaw"]))) <= steps / 0.5 * 1.01).all()
    assert not path["reverse"].any()
    assert np.array_equal(copy.deepcopy(plan).dense_path(0.5), path)


def test_tolerance_is_in_metres_and_degrees():
    planner = Planner(yard(), CAR)
    ends = (30, 10, "east"), (30, 40, "east")
    assert planner.solve(*ends, tolerance="0.3m").end.cell == (30, 37)
    assert planner.solve((30, 10, "east"), (30, 10, "30deg"), angle_tolerance=30).cost == 0
    with pytest.warns(gridmove.InputWarning, match="tolerance has no effect"):
        planner.solve((30, 10), (30, 40), tolerance=2)


def test_shapes_in_metres_block():
    world = yard()
    cells = world.cover([(1.01, -1), (1.19, 5)])
    assert sorted(set(cells[:, 1].tolist())) == [20, 21]
    assert gridmove.solve(world, (5, 5), (5, 50), blockers=cells).status == "unreachable"
    with pytest.raises(BadInputError, match="cross"):
        world.cover([(0, 0), (1, 1), (1, 0), (0, 1)])


@pytest.mark.parametrize(
    "clone", [lambda world: world, lambda world: pickle.loads(pickle.dumps(world))]
)
def test_a_lattice_takes_its_speeds_and_its_y_from_an_sbpl_map(clone):
    world = clone(Map.parse(ENVIRONMENT))
    plan = gridmove.solve(world, piece=Piece.parse(primitives(), map=world))
    assert (plan.cost, plan.path.tolist()) == (500, [[0, 0], [1, 0], [2, 0]])
    assert plan.dense_path(1)[["x_m", "y_m", "yaw"]][-1].tolist() == pytest.approx(
        (0.25, 1.25, math.pi / 2)
    )
    assert world.cell_at(x=0.25, y=1.25) == (2, 0)
    assert gridmove.solve(world, "start", "end").cost == 2


def test_a_lattice_takes_a_footprint():
    for body in "1.4x0.4m", [(0.7, 0.2), (0.7, -0.2), (-0.7, -0.2), (-0.7, 0.2)]:
        piece = Piece.parse(primitives(), resolution=0.5, footprint=body)
        assert piece.footprint(piece.poses[0]) == [(0, -1), (0, 0), (0, 1)]
        assert piece.angles == (0, 90, 180, 270)


def test_a_costmap_is_bytes_and_takes_windows():
    world = Map.from_costmap(np.array([[0, 252, 253, 254, 255]], np.uint8))
    assert world.costs().tolist() == [[1, 3, WALL, WALL, WALL]]
    world.paste((0, 2), costmap=[[0, 255]], unknown="free")
    world.paste(costs=5, mask=[[1, 0, 0, 0, 1]], spare_walls=True)
    world.paste((0, 2), costs=[[np.nan, 2]], heights=[[np.nan, 1]], mask=[[False, True]])
    world.set_cells(np.s_[5:, 9:], cost=7)
    assert world.costs().tolist() == [[5, 3, 1, 2, WALL]]
    with pytest.raises(BadInputError, match="runs off the map"):
        world.paste((0, 4), costmap=[[0, 0]])


def test_inflation_follows_edits_and_lasts_through_a_pickle():
    world = Map(["#....."], resolution=0.1)
    world.inflate("0.2m", inscribed="0.1m", decay=10 * math.log(2))
    for each in world, pickle.loads(pickle.dumps(world)):
        assert each.costs().tolist() == [[WALL, 3, 2, 1, 1, 1]]
        each.paste(walls=[[0, 0, 0, 0, 0, 1]])
        assert each.costs().tolist() == [[1, 1, 1, 2, 3, WALL]]
