"""The further questions, and the notes on flags that do nothing."""

import json

from harness import ROOMS, CommandTest, column, command_line

LINE = "........\n"
TILED = {
    "type": "map",
    "orientation": "orthogonal",
    "width": 5,
    "height": 1,
    "tilewidth": 16,
    "tileheight": 16,
    "tilesets": [],
    "layers": [
        {"type": "tilelayer", "name": "walls", "width": 5, "height": 1, "data": [0, 0, 0, 0, 1]},
        {
            "type": "objectgroup",
            "name": "things",
            "objects": [
                {"id": i, "name": name, "point": True, "x": x, "y": 8, "width": 0, "height": 0}
                for i, (name, x) in enumerate([("Spawn Point", 8), ("coin", 40), ("coin", 56)])
            ],
        },
    ],
}


class Questions(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("line", LINE)

    def assert_checks(self, options, again=None):
        """Returns the plan, which check must accept with the same options, and with `again`."""
        plan = self.answer(f"solve line {options}")
        for flags in (options, again or ""):
            self.assertRegex(self.printed(f"check line - {flags}", json.dumps(plan)), "^legal")
        return plan

    def test_costs_at_the_ends(self):
        plan = self.assert_checks("--from 5,0=2.5 --from 0,0 --to 7,0=0.1", "--from 5,0=2.5")
        self.assertEqual((plan["cost"], plan["start_cost"], plan["goal_cost"]), (4.6, 2.5, 0.1))
        self.printed("check line - --from 5,0", json.dumps(plan), 1)
        listed = self.answer("solve line --from 0,0 --to @-", "x,y,cost\n1,0,20\n7,0,\n")
        self.assertEqual(listed["cost"], 7)
        self.assert_refused("solve line --from 0,0=-1 --to 1,0", "negative")
        self.assert_refused("solve line --from 0,0 --via 1,0=2 --to 2,0", "--via 1,0=2")

    def test_via_and_visit(self):
        self.assertEqual(self.assert_checks("--from 3,0 --via 7,0 --via 2,0 --to 4,0")["cost"], 11)
        plan = self.assert_checks("--from 3,0 --visit 7,0 --visit 2,0")
        self.assertEqual(plan["cost"], 6)
        self.printed("check line - --via 0,0 --to 7,0", json.dumps(plan), 1)

    def test_a_plan_that_stops_short_passes_only_with_its_flag(self):
        part = self.assert_checks("--from 0,0 --to 7,0 --advance 3")
        self.assertEqual((part["status"], part["cost"], part["remaining"]), ("partial", 3, 4))
        self.printed("check line - --to 7,0", json.dumps(part), 1)
        self.printed("check line - --to 7,0 --advance 2", json.dumps(part), 1)
        near = self.assert_checks("--from 0,0 --to 7,0 --block 5,0 --nearest")
        self.printed("check line - --to 7,0", json.dumps(near), 1)

    def test_several_plans_are_all_replayed(self):
        self.write("square", "S.\n.G\n")
        found = self.answer("solve square --plans 5")
        self.assertEqual(sorted(plan["moves"][0]["x"] for plan in found["plans"]), [0, 1])
        self.printed("check square -", json.dumps(found))
        found["plans"][1]["moves"][0]["x"] = 2
        self.assertRegex(self.printed("check square -", json.dumps(found), 1), "^illegal: plan 2")

    def test_waypoints(self):
        self.assertEqual(self.printed("solve - --smooth --csv", "S..\n..G\n"), "x,y\n0,0\n2,1\n")
        self.assertEqual(self.answer("solve - --smooth", "S#G\n", 1)["waypoints"], [])

    def test_the_arrays_of_a_field(self):
        field = "field line --to 0,0 --to 7,0 --block 2,0 --array"
        self.assertEqual(self.printed(f"{field} dx"), "0,-1,0,1,1,1,1,0\n")
        self.assertEqual(self.printed(f"{field} dy"), "0,0,0,0,0,0,0,0\n")
        self.assertEqual(self.printed(f"{field} end"), "0,0,-1,1,1,1,1,1\n")

    def test_the_engine_is_named(self):
        named = {
            self.answer(f"solve {ROOMS} --piece {p} --engine")["engine"] for p in ("rook", "king")
        }
        self.assertEqual(len(named), 2)

    def test_the_name_of_the_output_chooses_its_form(self):
        for name in ("plan.json", "plan.csv"):
            self.assertEqual(self.printed(f"solve line --from 0,0 --to 1,0 --output {name}"), "")
        self.assertEqual(json.loads((self.folder / "plan.json").read_text())["cost"], 1)
        self.assertEqual(column((self.folder / "plan.csv").read_text(), "move"), ["start", "step"])
        self.assert_refused(f"solve {ROOMS} --csv --count", "--count cannot be given with CSV")


class NamedPlaces(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("map", json.dumps(TILED))

    def test_info_lists_them(self):
        self.assertEqual(self.answer("info map")["places"][1], {"name": "coin", "x": 2, "y": 0})
        self.assertIn("place   Spawn Point at 0,0\n", self.printed("info map"))

    def test_a_name_is_every_place_that_has_it(self):
        self.assertEqual(self.answer("solve map --from 'Spawn Point' --to coin=0.5")["cost"], 2.5)
        self.assertEqual(self.answer("solve map --from 0,0 --visit coin")["cost"], 3)
        self.assertEqual(self.answer("solve map --from @- --to 1,0", "Spawn Point\n")["cost"], 1)
        self.assert_refused("solve map --from 0,0 --via coin --to 1,0", "several places")
        self.assert_refused("solve map --from 0,0 --to cion", "did you mean 'coin'")

    def test_hex_follows_the_stagger(self):
        layer = {"type": "tilelayer", "name": "walls", "width": 2, "height": 2, "data": [0] * 4}
        for axis, index, cost in (
            ("y", "odd", 2),
            ("y", "even", 1),
            ("x", "odd", 2),
            ("x", "even", 1),
        ):
            hexes = {"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index}
            text = json.dumps(TILED | hexes | {"width": 2, "height": 2, "layers": [layer]})
            plan = self.answer("solve - --piece hex --from 0,0 --to 1,1", text)
            self.assertEqual(plan["cost"], cost, (axis, index))


class Notes(CommandTest):
    def notes(self, arguments, stdin=""):
        return self.execute(command_line(arguments), stdin).stderr

    def test_each_has_its_cause_and_only_that(self):
        for doubtful, sound, pattern in (
            ("--piece king --piece rook", "--piece rook --piece rook", "'rook' overrides 'king'"),
            ("--to 2,2:any --within 1", "--to 2,2 --within 1", "--within has no effect"),
            ("--tolerance 1", "--to 2,2:any --tolerance 1", "--tolerance has no effect"),
            ("--sight", "--sight --within 2", "--sight has no effect without --within"),
            ("--piece hex --within 1", "--piece hex --within 1 --metric hex", "try --metric hex"),
        ):
            with self.subTest(doubtful):
                self.assertRegex(self.notes(f"solve {ROOMS} {doubtful}"), pattern)
                self.assertEqual(self.notes(f"solve {ROOMS} {sound}"), "")

    def test_a_terrain_rule_for_what_is_not_there(self):
        self.write("p.piece", "piece p\nsymmetry all\nterrain ~ 2\nterrain 3 1\nmove go by 1,0\n")
        solve = "solve - --piece p.piece --from 0,0 --to 1,0"
        self.assertRegex(self.notes(solve, "..\n"), "nowhere in the map: '3', '~'\n")
        self.assertRegex(self.notes(f"{solve} --costs", "1,3.0\n2,2\n"), "in the map: '~'\n")
        self.assertEqual(self.notes(solve, "~3\n"), "")
