"""Counters, layers and heights, through every command."""

import ast
import json

from harness import CommandTest, column

THIEF = """piece thief
symmetry all
flag key
counter picks 0..2 start 1
terrain D wall if not key
touch k then key = 1
move step by 1,0
"""
VAULT = "kS.DG\n"
CLIMBER = "piece climber\nsymmetry all\nmove step by 1,0\nmove stairs by 0,0,1 from U cost 2\n"
FLOORS = "S.U\n\nG..\n"
TOWER = "tower --layers --piece climber.piece"


class Counters(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("thief.piece", THIEF)
        self.write("vault", VAULT)

    def test_each_state_has_its_values(self):
        plan = self.answer("solve vault --piece thief.piece")
        self.assertEqual(plan["start"]["counters"], {"key": 0, "picks": 1})
        self.assertEqual([move["counters"]["key"] for move in plan["moves"]], [1] * 5)
        self.assertEqual(self.answer("solve vault --piece thief.piece --set key=1")["cost"], 3)
        table = self.printed("solve vault --piece thief.piece --csv")
        self.assertEqual(column(table, "counter_key"), list("011111"))
        self.assertEqual(column(table, "direction"), ["", "west"] + ["east"] * 4)

    def test_the_listing_shows_a_change_where_it_happens(self):
        shown = self.printed("solve vault --piece thief.piece")
        self.assertRegex(shown, r"start +1,0 +key=0 picks=1 +0\nstep west +0,0 +key=1 +1 +1\n")
        self.assertRegex(shown, r"step east x4 +4,0 +4 +5\n")

    def test_check_replays_them(self):
        check = "check vault --piece thief.piece -"
        plan = self.answer("solve vault --piece thief.piece")
        self.assertRegex(self.printed(check, json.dumps(plan)), "^legal: cost 5")
        plan["moves"][2]["counters"]["picks"] = 2
        self.assertRegex(self.printed(check, json.dumps(plan), 1), "^illegal: move 3.*picks")
        plan["start"]["counters"]["gold"] = 1
        self.assert_refused(check, "start: .*counter", json.dumps(plan))

    def test_a_query_with_no_goal_ends_where_the_piece_is_content(self):
        self.write("fetch.piece", THIEF + "goal if key\n")
        self.assertEqual(self.answer("solve - --piece fetch.piece", "k.S.D\n")["cost"], 2)

    def test_a_bad_setting(self):
        for setting, pattern in (
            ("key", "expected NAME=N"),
            ("kye=1", "did you mean 'key'"),
            ("picks=3", r"'picks' runs from 0 to 2"),
            ("picks=1.5", "not a whole number"),
        ):
            self.assert_refused(f"solve vault --piece thief.piece --set {setting}", pattern)

    def test_the_rules_in_words(self):
        shown = self.printed("pieces thief.piece")
        for sentence in (
            "key is a flag, off at first.",
            "picks counts from 0 to 2, and is 1 at first.",
            "'D' is a wall while key is off.",
            "Landing on 'k' turns key on.",
        ):
            self.assertEqual(shown.count(sentence), 1, sentence)
        self.write("climber.piece", CLIMBER)
        self.assertIn(
            "stairs: starts only on 'U'; changes layer by +1.", self.printed("pieces climber.piece")
        )

    def test_moves_and_traps(self):
        moves = self.answer("moves vault --piece thief.piece --from 2,0")["moves"]
        self.assertEqual([(move["x"], move["direction"]) for move in moves], [(1, "west")])
        self.assertIn("2 legal moves", self.printed("moves vault --piece thief.piece"))
        self.assertEqual(self.answer("moves - --from 1,0", ".#\n", 1)["status"], "start_blocked")
        traps = self.answer("traps - --most 1", "GS>..\n")
        self.assertEqual((traps["count"], [trap["x"] for trap in traps["traps"]]), (3, [2]))


class Layers(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("climber.piece", CLIMBER)
        self.write("tower", FLOORS)

    def test_a_plan_has_its_layers_and_check_replays_them(self):
        plan = self.answer(f"solve {TOWER}")
        self.assertEqual([plan["start"]["z"]] + [m["z"] for m in plan["moves"]], [0, 0, 0, 1, 1, 1])
        self.assertRegex(self.printed(f"check {TOWER} -", json.dumps(plan)), "^legal: cost 6")
        self.printed(f"check {TOWER} - --block 1,0,1", json.dumps(plan), 1)
        self.assertRegex(
            self.printed(f"solve {TOWER}"), r"(?s)Layer 0\n.*S o o\n.*Layer 1\n.*G o o"
        )

    def test_without_z_a_start_is_in_the_first_and_all_else_in_every_one(self):
        self.assertEqual(self.answer(f"solve {TOWER} --from 0,0 --to 1,0")["cost"], 1)
        self.assertEqual(self.answer(f"solve {TOWER} --from 0,0 --to 1,0,1")["cost"], 5)
        self.assertEqual(self.answer(f"solve {TOWER} --from 2,0,1 --to 1,0")["cost"], 1)
        self.answer(f"solve {TOWER} --from 2,0,1 --block 1,0", code=1)
        self.assertEqual(self.answer(f"solve {TOWER} --link 0,0,0:0,0,1:1")["cost"], 1)
        self.assert_refused(f"solve {TOWER} --to 1,0,2", "z is 0 to 1")
        self.assert_refused(f"solve {TOWER} --link 0,0,0:1,0:1", "both ends a layer")

    def test_a_wall_in_the_way_has_its_layer(self):
        found = self.answer("solve - --layers --piece climber.piece --why", "S.U\n\nG#.\n", 1)
        self.assertEqual(found["obstacles"], [{"x": 1, "y": 0, "z": 1}])

    def test_a_blocker_on_the_only_stair_is_in_the_way(self):
        asked = "solve - --layers --piece climber.piece --why --block 2,0,0"
        found = self.answer(asked, "S.U\n\nG..\n", 1)
        self.assertEqual(found["obstacles"], [{"x": 2, "y": 0, "z": 0}])

    def test_a_layer_from_another_file(self):
        self.write("upper", "G..\n")
        plan = self.answer("solve - --layer upper --piece climber.piece", "S.U\n")
        self.assertEqual(plan["cost"], 6)

    def test_a_field(self):
        self.assertEqual(self.printed(f"field {TOWER}"), "0,1,2\n\n6,5,4\n")
        self.printed(f"field {TOWER} --output costs.npy")
        header = (self.folder / "costs.npy").read_bytes()[10:128].decode()
        self.assertEqual(ast.literal_eval(header)["shape"], (2, 1, 3))

    def test_a_batch_and_a_matrix(self):
        queries = "from_x,from_y,from_z,to_x,to_y,to_z\n0,0,,0,0,1\n0,0,1,2,0,\n0,0,1,0,0,0\n"
        table = self.printed(f"batch {TOWER} --queries -", queries)
        self.assertEqual(column(table, "cost"), ["6", "2", ""])
        self.assertEqual(column(table, "to_z"), ["1", "", "0"])
        places = "name,x,y,z\nhall,0,0,0\nloft,0,0,1\n"
        self.assertEqual(
            self.printed(f"matrix {TOWER} --places -", places),
            "name,hall,loft\nhall,0,6\nloft,-1,0\n",
        )

    def test_info(self):
        facts = self.answer(f"info {TOWER}")
        self.assertEqual((facts["layers"], facts["free"]), (2, 6))
        self.assertEqual(facts["goals"], [{"x": 0, "y": 0, "z": 1}])


class Heights(CommandTest):
    def test_they_price_a_plan_and_show_in_its_listing(self):
        self.write("map", "S.G\n")
        self.write("p.piece", "piece p\nmove step by 1,0 climb 10\n")
        solve = "solve map --piece p.piece --heights -"
        self.assertEqual(self.answer(solve, "132\n")["cost"], 22)
        self.assertRegex(self.printed(solve, "132\n"), r"height +cost +total\nstart +0,0 +1 +0\n")
