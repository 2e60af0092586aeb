"""Each option reaches the readers, whose rules have tests of their own."""

import json

import pytest

import gridmove
from gridmove import WALL, BadInputError, Map, Planner

ROS = "image: {}\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
ROS += "occupied_thresh: 0.65\nfree_thresh: 0.25\n"


def needs(format):
    return pytest.mark.skipif(format not in gridmove.FORMATS, reason=f"built without {format}")


def greys(*row):
    return b"P5 %d 1 255\n" % len(row) + bytes(row)


def tiled(**more):
    layers = [
        {"type": "tilelayer", "name": name, "width": 3, "height": 2, "data": [*row, 0, 0, 0]}
        for name, row in {"rocks": [1, 0, 0], "trees": [0, 2, 0], "water": [0, 0, 3]}.items()
    ]
    points = [
        {"name": name, "point": True, "x": x, "y": 12} for name, x in [("spawn", 4), ("exit", 20)]
    ]
    tiles = [
        {"id": id, "properties": [{"name": name, "type": "bool", "value": True}]}
        for id, name in enumerate(["hard", "tall"])
    ]
    return json.dumps(
        {
            "type": "map",
            "orientation": "orthogonal",
            "width": 3,
            "height": 2,
            "tilewidth": 8,
            "tileheight": 8,
        }
        | {"layers": [*layers, {"type": "objectgroup", "name": "marks", "objects": points}]}
        | {"tilesets": [{"firstgid": 1, "name": "set", "tilecount": 3, "tiles": tiles}]}
        | more
    )


@pytest.mark.filterwarnings("ignore::gridmove.InputWarning")
@pytest.mark.parametrize(
    "options",
    [
        {"wall_layer": ["rocks", "trees"]},
        {"wall_property": ("hard", "tall")},
        {"wall_tiles": range(1, 3)},
    ],
)
def test_tiled_walls_may_be_named_several_times_and_places_have_names(options):
    world = Map.parse(tiled(), **options)
    assert world.walls()[0].tolist() == [True, True, False]
    assert world.places["exit"] == ((1, 2, None),)
    assert Planner(world).matrix(["spawn", "exit"]).tolist() == [[0, 2], [2, 0]]
    with pytest.raises(BadInputError, match=r"no place named 'exti'.*'exit'"):
        gridmove.solve(world, "spawn", "exti")


@pytest.mark.filterwarnings("ignore::gridmove.InputWarning")
def test_hex_follows_the_maps_stagger():
    content = tiled(orientation="hexagonal", staggeraxis="x", staggerindex="even", hexsidelength=4)
    world = Map.parse(content, wall_layer="rocks")
    assert world.layout == "hex-even-columns"
    assert Planner(world, "hex").piece == gridmove.Piece("hex:even-columns")


@needs("ros")
@pytest.mark.filterwarnings("ignore::gridmove.InputWarning")
def test_ros_thresholds_and_masks():
    files = {
        "a.pgm": greys(254, 205, 254),
        "b.yaml": ROS.format("b.pgm"),
        "b.pgm": greys(0, 254, 254),
    }

    def walls(**options):
        return Map.parse(ROS.format("a.pgm"), files=files, **options).walls()[0].tolist()

    assert walls() == [False, False, False]
    assert walls(unknown="wall") == walls(free_thresh=0.1) == [False, True, False]
    assert walls(keepout="b.yaml") == [True, False, False]


def test_mazes_columns_costmaps_and_further_layers():
    maze = Map.parse("+--+--+\n|  |  |\n+  +  +\n|     |\n+--+--+\n", format="maze")
    assert maze.fences() == [((0, 0), (0, 1))]
    assert Map.parse("7,0,1\n7,1,0\n", skip_columns=1).walls().tolist() == [[0, 1], [1, 0]]
    assert Map.parse("0,252,254\n", costmap=True).costs().tolist() == [[1, 3, WALL]]
    assert Map(["..", ".."], layer="up.txt", files={"up.txt": "#.\n..\n"}).shape == (2, 2, 2)


def test_advice_is_spelt_as_keywords():
    with pytest.raises(BadInputError, match="format='maze'"):
        Map.parse("+--+--+\n|  |  |\n+--+--+\n")


def test_a_within_that_cannot_act_is_warned_of():
    with pytest.warns(gridmove.InputWarning, match="within has no effect"):
        gridmove.solve(["..."], (0, 0), (0, 2, "any"), within=1)
    with pytest.warns(gridmove.InputWarning, match="metric='hex'"):
        gridmove.solve(["..."], (0, 0), (0, 2), "hex", within=1)
