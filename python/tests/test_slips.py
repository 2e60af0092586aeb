"""An ordinary slip gets a status, a warning or an error, as it does from the command."""

import json

import numpy as np
import pytest

from gridmove import BadInputError, InputWarning, Map, Piece, Planner


def test_a_start_in_a_wall_is_not_taken_for_being_stuck():
    planner = Planner([".#"])
    stuck, walled = planner.moves((0, 0)), planner.moves((0, 1))
    assert (stuck, stuck.status) == ([], "found")
    assert (walled, walled.status) == ([], "start_blocked")


def test_a_yaw_that_is_far_from_every_heading():
    planner = Planner(["..."], "robot")
    assert planner.solve((0, 0, "1.57rad"), (0, 2)).start.pose == "north"
    with pytest.warns(InputWarning, match="nearest heading"):
        assert planner.solve((0, 0, "40deg"), (0, 2)).start.pose == "east"
    with pytest.raises(BadInputError, match="write '90deg'"):
        planner.solve((0, 0, 90.0), (0, 2))


def test_a_key_that_is_nowhere():
    piece = Piece.parse("flag key\ntouch K then key = 1\nmove go by 1,0")
    with pytest.warns(InputWarning, match="nowhere in the map: 'K'"):
        Planner(["S.G"], piece)


def test_metres_without_their_m():
    floor = Map.from_walls(np.zeros((3, 3)), resolution=0.1)
    with pytest.warns(InputWarning, match="vehicle:0.9x0.8m"):
        Planner(floor, "vehicle:0.9x0.8,turn=2")
    with pytest.warns(InputWarning, match="inflates nothing"):
        floor.inflate(0.5)


@pytest.mark.parametrize("grid", [np.int8([[0, 100]]), [[0, -1]], [[0, 256]], [[0, 0.5]]])
def test_an_occupancy_grid_is_no_costmap(grid):
    with pytest.raises(BadInputError, match="OccupancyGrid"):
        Map.from_costmap(grid)
    with pytest.raises(BadInputError, match="OccupancyGrid"):
        Map([".."]).paste(costmap=grid)


def test_an_elevation_model_is_its_own_heights():
    dem = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 30\n310 312.5 -9999\n"
    with pytest.raises(BadInputError, match="add heights=True"):
        Map.parse(dem)
    hill = Map.parse(dem, heights=True)
    assert hill.walls().tolist() == [[False, False, True]]
    assert hill.heights()[0, :2].tolist() == [310, 312.5]
    assert Planner(hill, Piece("hiker", map=hill)).cost((0, 0), (0, 1)) == 30 + 8 * 2.5


def test_a_tiled_class_gives_its_defaults():
    level = """<map width="2" height="1"><tileset firstgid="1"><tile id="1" type="Rock"/></tileset>
      <layer name="Ground"><data encoding="csv">1,2</data></layer></map>"""
    rock = {"name": "Rock", "members": [{"name": "solid", "type": "bool", "value": True}]}
    files = {"game": json.dumps({"propertyTypes": [rock]})}
    assert Map.parse(level, project="game", files=files).walls().tolist() == [[False, True]]
