"""Metres, yaws, shapes and paths."""

import itertools
import math

from harness import CommandTest, column

YARD = ("." * 40 + "\n") * 30
CAR = "yard --resolution 0.1 --piece vehicle:0.6x0.4m,radius=0.5m"
MPRIM = """resolution_m: 0.1
numberofangles: 1
totalnumberofprimitives: 1
primID: 0
startangle_c: 0
endpose_c: 1 0 0
additionalactioncostmult: 1
intermediateposes: 2
0 0 0
0.1 0 0
"""


class Vehicles(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("yard", YARD)

    def test_a_yaw_takes_the_nearest_heading(self):
        for yaw, pose in (("80deg", "north"), ("-1.5rad", "south"), ("530deg", "west")):
            plan = self.answer(f"solve yard --piece robot --from 1,1:{yaw} --to 1,1")
            self.assertEqual(plan["start"]["pose"], pose)
        self.assert_refused("solve yard --piece robot --from 1,1:90 --to 1,1", "needs deg or rad")
        self.assert_refused("solve yard --from 1,1:90deg --to 1,1", "--from 1,1:90deg: ")

    def test_a_path_is_dense_and_the_same_as_csv(self):
        solve = f"solve {CAR} --from 1m,1m:0deg --to 3m,2m:90deg --path 0.05m"
        path = self.answer(solve)["path"]
        self.assertEqual(path[0], {"x_m": 1.05, "y_m": 1.05, "yaw": 0, "reverse": False})
        self.assertAlmostEqual(path[-1]["yaw"], math.pi / 2)
        for a, b in itertools.pairwise(path):
            self.assertLess(math.hypot(a["x_m"] - b["x_m"], a["y_m"] - b["y_m"]), 0.050001)
        table = self.printed(f"{solve} --csv")
        self.assertEqual([float(x) for x in column(table, "x_m")], [p["x_m"] for p in path])
        self.assert_refused(f"{solve} --path 0", "above 0")

    def test_tolerance_in_metres(self):
        solve = "solve yard --resolution 0.05 --piece robot --from 0,0:east --to 9,0:north"
        self.assertEqual(self.answer(f"{solve} --tolerance 0.15m")["cost"], 7)
        self.assertEqual(self.answer(f"{solve} --tolerance 0.15m,90deg")["cost"], 6)
        self.assert_refused(f"{solve} --tolerance 0,25m", "expected an angle")

    def blocked(self, shape):
        field = f"field - --resolution 0.5 --piece king --from 3,0 --block {shape}"
        rows = self.printed(field, "....\n" * 4).split()
        return ["".join("#" if cost == "-1" else "." for cost in row.split(",")) for row in rows]

    def test_a_shape_blocks_every_cell_that_it_overlaps(self):
        self.assertEqual(self.blocked("1,3:1,1"), ["....", ".#..", ".#..", ".#.."])
        self.assertEqual(self.blocked("-9m,0m:1m,0.6m"), ["....", "....", "##..", "##.."])
        self.assertEqual(self.blocked("0m,0m:1.4m,0m:0m,1.4m"), ["....", "#...", "##..", "###."])
        self.assert_refused("solve yard --resolution 1 --block 50m,1m:60m,2m", "covers no cell")
        self.assert_refused("solve yard --resolution 1 --block 1m,1m:3,3", "mix metres and cells")

    def test_inflation(self):
        solve = "solve - --resolution 0.5 --inflate"
        self.assertEqual(self.answer(f"{solve} 1m,decay=0,weight=4", "S..G#\n")["cost"], 11)
        self.assert_refused(f"{solve} 1m,wieght=4", "did you mean 'weight'", "S..G#\n")

    def test_a_lattice_takes_a_footprint(self):
        self.write("east.mprim", MPRIM)
        solve = "solve - --resolution 0.1 --piece east.mprim --from 1,1 --to 5,1:any"
        gap = "...#...\n.......\n.......\n"
        self.assertEqual(self.answer(solve, gap)["status"], "found")
        self.assertEqual(
            self.answer(f"{solve} --footprint 0.3x0.3m", gap, 1)["status"], "unreachable"
        )
