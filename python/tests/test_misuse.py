"""Misuse raises. A crash would end the test run itself."""

import contextlib
import gc

import numpy as np
import pytest

import gridmove
from gridmove import BadInputError, Map, MapStack, Piece, Planner, Units
from gridmove._query import QueryOptions

ODD_VALUES = [
    *(None, True, -1, 0, 2**31, 2**70, np.nan, np.inf, -np.inf, 1e300, 1j, object(), len),
    *("", "a\0b", "\ud800", "x" * 5000, b"..", [], [[]], [None], {}, {1: np.nan}, {"": 1}),
    *(
        (),
        (0,),
        (-1, 0),
        (0, 2**40),
        (0.5, 1),
        (0, 0, 0),
        (0, 0, "\0"),
        (0, 0, 0, 0),
        [[1], [1, 2]],
    ),
    *(np.s_[::2, :], np.s_[9:, 9:], np.array(1), np.zeros((0, 2), int), np.zeros((2, 2, 2))),
    *(np.full((2, 2), np.nan), np.full((2, 2), 2**63, np.uint64), np.array([[None, 1]])),
    np.broadcast_to(0, (2**21, 2)).T,
]


def calls():
    """Each function, with arguments that work."""
    world = Map(["....", "....", "...."], resolution=1)
    planner, stack = Planner(world, "domino"), MapStack.from_walls(np.zeros((2, 3, 4)))
    ends = {"start": (0, 0), "goal": (2, 3)}
    many = {"starts": [(0, 0), (1, 0)], "goals": (2, 3), "threads": 2}
    options = dict.fromkeys(["blockers", "allies", "stops", "max_cost", "cancel"]) | {"within": 0}
    reading = dict.fromkeys(["legend", "level", "format", "resolution", "skip_lines", "folder"])
    reading |= dict.fromkeys(["heights", "wall_layer", "wall_tiles", "piece", "free_thresh"])
    plan, field = planner.solve(**ends), planner.field(goal=(2, 3))
    yield Map, {"rows": [".."], "legend": None, "costs": False, "resolution": None}
    yield Map.parse, {"content": "..", "unknown": "wall", **reading}
    yield Map.from_walls, {"walls": [[0]], "resolution": 1, "origin": (0, 0)}
    yield Map.from_costs, {"costs": [[1]]}
    yield Map.from_kinds, {"cells": [[1]], "legend": {1: 1}}
    yield Piece, {"name": "vehicle:2x1m", "resolution": 1}
    yield Piece.parse, {"text": "piece a\nmove go by 1,0", "map": None, "footprint": None}
    yield planner.piece.footprint, {"pose": "vertical"}
    yield Planner, {"map": world, "piece": "rook"}
    yield planner.solve, {**ends, **options, "nearest": False, "work_limit": None}
    for question in planner.cost, planner.count, planner.why:
        yield question, ends | options
    yield planner.field, {"start": (0, 0), "goal": None, **options}
    yield planner.batch, {**many, **options, "plans": True}
    yield planner.matrix, many | options
    yield planner.check, {"plan": plan, **options}
    yield stack.fields, {"start": (0, 0), "piece": "log", "pose": None, "out": None, **options}
    yield stack.batch, many | options
    for reader in field.cost, field.plan, field.next:
        yield reader, {"place": (0, 0)}
    yield field.costs, {"pose": None}
    yield lambda **how: plan.picture(**how).svg(), dict.fromkeys(["obstacles", "title", "area"])
    units = Units(world)
    units.put(1, (0, 0))
    more = dict.fromkeys(QueryOptions.__optional_keys__) | {"units": units}
    yield planner.solve, {**ends, **more, "smooth": True}
    yield planner.plans, {**ends, "most": 2}
    yield planner.traps, {**ends, "most": 2}
    yield planner.moves, {"start": (0, 0)}
    yield planner.prepare, {"queries": 5, "starts": None, "goals": None, "progress": None}
    yield lambda **how: planner.search(**how).solve(), {**ends, "work_limit": 5}
    yield units.put, {"id": 2, "place": (1, 1), "piece": None, "team": None, "control": None}
    yield plan.dense_path, {"step": 1}
    yield field.arrays, {"pose": None}
    yield Map.from_layers, {"maps": [world], "wrap": False}
    yield Map.from_costmap, {"costmap": [[0]], "unknown": "wall", "heights": None}
    yield world.cover, {"corners": [(0, 0), (1, 1)]}
    yield world.sees, {"a": (0, 0), "b": (1, 1)}
    yield world.inflate, {"radius": 1, "inscribed": 0, "decay": None, "weight": 2}
    yield world.paste, {"area": (0, 0), "costs": [[1]], "heights": None, "mask": None}
    yield world.cell, {"cell": (0, 0)}
    yield world.cell_at, {"x": 1, "y": 1}
    yield world.add_link, {"start": (0, 0), "end": (1, 1), "cost": 1}
    yield world.add_fence, {"a": (0, 0), "b": (0, 1)}
    yield world.set_cells, {"area": (0, 0), "cost": 1, "symbol": "", "arrow": None}


@pytest.mark.filterwarnings("ignore::gridmove.InputWarning")
def test_any_odd_argument_is_answered_or_refused_plainly():
    for function, arguments in calls():
        function(**arguments)
        for name in arguments:
            for value in ODD_VALUES:
                with contextlib.suppress(gridmove.Error, TypeError, ValueError, OverflowError):
                    function(**arguments | {name: value})


@pytest.mark.filterwarnings("ignore::gridmove.InputWarning")
@pytest.mark.parametrize("large", [np.full((30, 30), 0.5), [[0.5] * 300] * 30, ((0.5,) * 900,) * 2])
def test_no_message_prints_a_whole_array(large):
    messages = {}
    for function, arguments in calls():
        for name in arguments:
            try:
                function(**arguments | {name: large})
            except (gridmove.Error, TypeError, ValueError) as error:
                messages[name, str(error)] = len(str(error))
    assert len(messages) > 20
    assert max(messages.values()) < 200, max(messages, key=messages.get)


@pytest.mark.parametrize("make", [Map.from_walls, Map.from_costs])
@pytest.mark.parametrize("cells", [[1], [[]], [[[[1]]]], [[1], [1, 1]], [[1, np.nan]]])
def test_a_wrong_shape_or_a_nan_is_bad_input(make, cells):
    with pytest.raises(BadInputError):
        make(cells)


def test_a_huge_map_is_refused_before_it_is_copied():
    with pytest.raises(gridmove.TooLargeError, match="limit"):
        Map.from_walls(np.broadcast_to(False, (10**6, 10**6)))


def test_results_and_planners_outlive_what_they_were_made_from():
    world, piece = Map(["S..G"]), Piece("rook")
    planner = Planner(world, piece)
    plan, field = planner.solve(), planner.field()
    world.__init__(["#"])
    piece.__init__("rook")
    del world, piece, planner
    gc.collect()
    assert plan.moves == field.plan((0, 3)).moves != []
    assert "<svg" in plan.picture().svg()


def test_an_edit_from_within_a_search_is_refused():
    planner = Planner(Map.from_costs(np.random.default_rng(9).integers(1, 9, (300, 300))))
    with pytest.raises(gridmove.BusyError):
        planner.field((0, 0), cancel=lambda: planner.map.set_cells((1, 1), cost=gridmove.WALL))
    assert planner.map.wall_count == 0
    planner.map.set_cells((1, 1), cost=gridmove.WALL)
    assert planner.solve((0, 0), (1, 1)).status == "goal_blocked"
