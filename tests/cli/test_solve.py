"""solve and field: each option reaches the search, and the answer reads well."""

import ast
import struct
from xml.etree import ElementTree

from harness import ROOMS, CommandTest, environment


class Solve(CommandTest):
    def test_each_option_changes_the_answer(self):
        self.write("cells.txt", "# guards\n1,0\n\n1 1  # the second\n")
        self.write("links.csv", "Cost;To_X;To_Y;From_X;From_Y\r\n0,5;3;0;0;0\r\n")
        for options, status, cost in (
            ("", "found", 3),
            ("--piece=rook", "found", 1),
            ("--from 0,1 --from 2,1", "found", 2),
            ("--to 0,0", "found", 0),
            ("--within 2", "found", 1),
            ("--max-cost 2", "over_limit", None),
            ("--max-cost 2 --nearest", "nearest", 2),
            ("--block 1,0", "found", 5),
            ("--block 0,0", "start_blocked", None),
            ("--block @cells.txt", "unreachable", None),
            ("--pass @cells.txt", "found", 3),
            ("--pass 3,0", "goal_blocked", None),
            ("--stop 2,0", "found", 5),
            ("--fence 1,0:2,0", "found", 5),
            ("--link 1,0:3,0:0.25", "found", 1.25),
            ("--link @links.csv", "found", 0.5),
        ):
            with self.subTest(options):
                plan = self.answer(f"solve - {options}", "S..G\n....\n", code=int(cost is None))
                self.assertEqual((plan["status"], plan["cost"]), (status, cost))

    def test_a_person_sees_the_route_and_merged_runs(self):
        self.assertEqual(
            self.printed("solve -", "S...\n###G\n").splitlines(),
            [
                "walker: cost 4 in 4 moves",
                "",
                "   0 1 2 3",
                "0  S o o o",
                "1  # # # G",
                "S start  G goal  o landing",
                "",
                "move          to   cost  total",
                "start         0,0            0",
                "step east x3  3,0     3      3",
                "step south    3,1     1      4",
            ],
        )

    def test_a_blocked_start_is_explained(self):
        shown = self.printed("solve - --piece domino", "S#\n.G\n", code=1)
        self.assertRegex(shown, r"wall at 1,0\.\nIt would fit with --from 0,0:vertical")

    def test_a_large_map_is_shrunk_to_fit(self):
        small = environment(COLUMNS="60", LINES="24")
        shown = self.printed("solve - --from 0,0 --to 899,699", ("." * 900 + "\n") * 700, env=small)
        drawing = shown.split("\n\n")[1].splitlines()
        self.assertLessEqual(max(map(len, drawing)), 60)
        self.assertLessEqual(len(drawing), 24)
        self.assertRegex(shown, r"(?s)\n +0  S.*G\n")

    def test_every_kernel_gives_the_same_plan(self):
        kernels = self.printed("--version").splitlines()[1].split()[1:]
        solve = f"solve {ROOMS} --piece domino --json"
        plans = {self.printed(solve, env=environment(GRIDMOVE_KERNEL=name)) for name in kernels}
        self.assertEqual(len(plans), 1)
        self.assert_refused(
            solve, "GRIDMOVE_KERNEL.*abacus", env=environment(GRIDMOVE_KERNEL="abacus")
        )

    def test_each_command_that_draws_writes_both_kinds_of_picture(self):
        for command in (f"solve {ROOMS}", f"field {ROOMS}", f"info {ROOMS}", "pieces domino"):
            with self.subTest(command):
                self.printed(f"{command} --picture a.svg")
                self.printed(f"{command} --picture a.PNG")
                self.assertRegex(ElementTree.parse(self.folder / "a.svg").getroot().tag, "svg$")
                self.assertEqual((self.folder / "a.PNG").read_bytes()[:4], b"\x89PNG")
                (self.folder / "a.svg").unlink()
                (self.folder / "a.PNG").unlink()

    def test_a_printed_piece_file_makes_the_same_piece(self):
        for name, show in (("domino", "--source"), ("vehicle:2x1", "")):
            self.write("copy", self.printed(f"pieces {name} {show}"))
            self.assertEqual(self.printed("pieces copy"), self.printed(f"pieces {name} --show"))


class BlockedStart(CommandTest):
    def test_no_pose_is_suggested_if_none_fits(self):
        self.assertNotIn("--from", self.printed("solve - --piece domino", "S#\n#G\n", code=1))

    def test_a_forgotten_m_shows(self):
        said = self.printed("solve examples/depot.yaml --from 1,0 --to 3m,2m", code=1)
        self.assertIn("the cell 1,0, which is at -1.85m,3.45m.", said)


class Field(CommandTest):
    def test_the_two_directions_differ_at_an_arrow(self):
        self.assertEqual(self.printed("field - --from 0,0", ".>.#\n"), "0,1,2,-1\n")
        self.assertEqual(self.printed("field - --to 0,0", ".>.#\n"), "0,-1,-1,-1\n")

    def test_a_pose_and_a_limit(self):
        options = "--piece robot --pose west --max-cost 3"
        self.assertEqual(self.printed(f"field - {options}", "S..\n"), "2,3,-1\n")

    def test_a_start_that_does_not_fit(self):
        self.assertEqual(self.printed("field - --from 0,0", "#.\n", code=1), "-1,-1\n")

    def test_npy(self):
        self.printed("field - --legend '~=0.25' --output f.npy", "S~#\n...\n")
        stored = (self.folder / "f.npy").read_bytes()
        self.assertEqual(stored[:8], b"\x93NUMPY\x01\x00")
        start = 10 + int.from_bytes(stored[8:10], "little")
        header = ast.literal_eval(stored[10:start].decode())
        self.assertEqual((header["shape"], header["fortran_order"]), ((2, 3), False))
        costs = struct.unpack(header["descr"][0] + "6d", stored[start:])
        self.assertEqual(costs, (0, 0.25, -1, 1, 1.25, 2.25))

    def test_costs_print_in_full_and_without_noise(self):
        self.assertEqual(
            self.printed("field - --legend a=0.1,b=0.2,c=0.7,d=6000000000", "Sabcd\n"),
            "0,0.1,0.3,1,6000000001\n",
        )
