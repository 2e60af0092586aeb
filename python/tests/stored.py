"""One of everything that pickles. Run as a script, with a path, it stores them there.

stored-1.pickle was written so by the first release, and is never written again.
"""

import pickle
import sys
from pathlib import Path

import numpy as np

from gridmove import WALL, BadInputError, Map, MapStack, Piece, Planner


def things():
    world = Map(["S~>..", "#....", "....G"], legend={"~": 3}, resolution=0.25)
    world.set_cells((1, 1), cost=2, symbol="mud", arrow="south")
    world.add_fence((1, 3), (2, 3))
    world.add_link((0, 0), (1, 2), 1.5)
    planner = Planner(world)
    made = {
        "map": world,
        "fine map": Map.from_costs(1 + np.arange(300).reshape(15, 20) / 8),
        "piece": Piece("domino"),
        "vehicle": Piece("vehicle:3x2,headings=8"),
        "planner": planner,
        "plan": planner.solve(),
        "no plan": planner.solve((0, 0), (1, 0)),
        "field": planner.field(goal=(2, 4), blockers=[(2, 2)], allies=[(0, 3)], max_cost=5),
        "batch": planner.batch((0, 0), [(2, 4), (1, 0)], plans=True),
        "stack": MapStack.from_walls([[[0, 0, 0]], [[0, 1, 0]]]),
        "kinds": MapStack.from_kinds([[[1, 2, 1]]], {1: 1, 2: 4}),
        "kind": world.cell((1, 1)),
    }
    world.set_cells((0, 4), cost=WALL)  # after the field, which keeps the map as it was
    try:
        Map([".?"])
    except BadInputError as error:
        made["error"] = error
    return made


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(pickle.dumps(things()))
