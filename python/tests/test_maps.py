import io
import re

import numpy as np
import pytest
from manual import ROOT

import gridmove
from gridmove import WALL, BadInputError, Kind, Map

CELLS = np.random.default_rng(1).integers(0, 5, (7, 19))
TYPES = [*"bBhHiIlLqQefdg", ">i4", ">f8"]
LAYOUTS = {
    "rows": lambda a: a,
    "columns": np.asfortranarray,
    "reversed": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "spaced": lambda a: a.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "unaligned": lambda a: np.frombuffer(b"." + a.tobytes(), a.dtype, offset=1).reshape(a.shape),
    "lists": lambda a: a.tolist(),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_type_and_layout_gives_the_same_map(layout):
    costs = np.where(CELLS == 0, WALL, CELLS)
    for dtype in TYPES:
        cells = LAYOUTS[layout](CELLS.astype(dtype))
        assert np.array_equal(Map.from_costs(cells).costs(), costs)
        assert np.array_equal(Map.from_walls(cells).walls(), CELLS != 0)
        assert np.array_equal(Map.from_kinds(cells, {n: n for n in range(5)}).costs(), costs)
    assert np.array_equal(Map.from_walls(LAYOUTS[layout](CELLS > 2)).walls(), CELLS > 2)


def test_numbers_that_no_byte_holds_keep_their_meaning():
    assert Map.from_walls([[256, 0, -1, 0.5]]).walls().tolist() == [[True, False, True, True]]
    assert Map.from_costs([[256, 0, 70000]]).costs().tolist() == [[256, WALL, 70000]]
    fine = np.random.default_rng(2).random((30, 40)) + 0.1
    assert np.array_equal(Map.from_costs(fine).costs(), fine)


def test_a_map_keeps_its_own_cells():
    cells = np.zeros((2, 3), np.uint8)
    world = Map.from_walls(cells)
    cells[:] = 1
    assert world.wall_count == 0


def test_rows_of_text():
    world = Map(["S~#", ".>G"], legend={"~": 2.5})
    assert (world.shape, world.starts, world.goals) == ((2, 3), ((0, 0),), ((1, 2),))
    assert world.cell((0, 1)) == Kind(2.5, "~")
    assert world.cell((1, 1)).arrow == "east"
    assert Map(["0 0", "1 1"]).shape == (2, 3)


def test_a_legend_takes_the_commands_words():
    world = Map(["aDfb"], legend={"a": "start", "D": "wall", "f": "free", "b": "goal"})
    assert world.costs().tolist() == [[1, WALL, 1, 1]]
    assert (world.starts, world.goals) == (((0, 0),), ((0, 3),))


@pytest.mark.parametrize("symbol", [",", "=", "'", "é", " "])
def test_any_character_can_be_priced(symbol):
    world = Map([f".{symbol}~."], legend={symbol: 4, "~": WALL})
    assert world.costs().tolist() == [[1, 4, WALL, 1]]


def test_files_and_their_content(tmp_path):
    content = io.BytesIO()
    np.save(content, CELLS)
    (tmp_path / "cells").write_bytes(content.getvalue())
    loaded = Map.load(tmp_path / "cells", costs=True)
    assert loaded.format == "npy"
    assert np.array_equal(loaded.costs(), Map.from_costs(CELLS).costs())
    assert np.array_equal(Map.parse(content.getvalue(), costs=True).costs(), loaded.costs())
    with pytest.raises(FileNotFoundError):
        Map.load(tmp_path / "absent")
    with pytest.warns(gridmove.InputWarning, match="level"):
        Map.parse("..\n..", level="first")


def test_metres_count_up_from_the_bottom_left():
    world = Map.from_walls(np.zeros((4, 6)), resolution=0.5, origin=(-1, 2))
    assert world.cell_at(x=-0.9, y=2.1) == (3, 0)
    assert world.metres((0, 5)) == (1.75, 3.75)
    assert gridmove.solve(world, (3, 0), (3, 1)).metres.tolist() == [[-0.75, 2.25], [-0.25, 2.25]]
    assert Map.load(ROOT / "examples/depot.yaml").origin == (-2, -1)


def test_a_planner_follows_each_kind_of_edit():
    world = Map(["....", "...."])
    planner = gridmove.Planner(world)
    ends = (0, 0), (0, 3)
    world.add_fence((0, 1), (0, 2))
    assert (planner.cost(*ends), world.fences()) == (5, [((0, 1), (0, 2))])
    world.set_cells(np.s_[1, :], cost=WALL)
    assert planner.cost(*ends) == np.inf
    world.add_link((0, 1), (0, 3), 0.5)
    assert (planner.cost(*ends), world.links()) == (1.5, [((0, 1), (0, 3), 0.5)])
    world.remove_links((0, 1), (0, 3))
    world.remove_fence((0, 1), (0, 2))
    assert planner.cost(*ends) == 3


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Map(["...", "..~"]), "line 2, column 3: unknown symbol '~' at cell (1, 2)"),
        (lambda: Map([".2"]), "costs=True"),
        (lambda: Map([".~"]), "legend='~=1'"),
        (lambda: Map.from_costs([[1, 1, 1e300]]), "cell (0, 2)"),
        (lambda: Map.from_costs([[1, -1]]), "the cell (0, 1) is -1"),
        (lambda: Map.from_kinds([[1, 7]], {1: 1}), "the cell (0, 1) is 7"),
        (lambda: Map(["...", "..."]).add_fence((0, 0), (1, 2)), "(1, 2)"),
        (lambda: Map.load(ROOT / "examples/places.csv"), "places.csv: "),
        (lambda: gridmove.Piece("rok"), "did you mean 'rook'"),
        (lambda: gridmove.Piece.parse("piece a\nmove go by 1"), "line 2, column 13"),
    ],
)
def test_messages_speak_in_rows_columns_and_keywords(call, words):
    with pytest.raises(BadInputError, match=re.escape(words)):
        call()
