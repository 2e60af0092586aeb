"""What scripts rely on. Keys and columns may be added here, but none may change."""

import json

from harness import HERE, ROOMS, CommandTest

PLAN = (HERE / "domino_plan.json").read_text()
CHECK = f"check {ROOMS} --piece domino -"


class Json(CommandTest):
    def test_a_plan(self):
        self.assertEqual(
            self.printed("solve - --json --count --legend '~=2.5'", "S~G\n"),
            '{"status": "found", "cost": 3.5, "start": {"x": 0, "y": 0, "pose": "default"}, '
            '"moves": [{"name": "step", "x": 1, "y": 0, "pose": "default", "cost": 2.5}, '
            '{"name": "step", "x": 2, "y": 0, "pose": "default", "cost": 1}], '
            '"optimal_plans": "1"}\n',
        )

    def test_no_plan(self):
        self.assertEqual(
            self.printed("solve - --json --why", "S#G\n", code=1),
            '{"status": "unreachable", "cost": null, "start": null, "moves": [], '
            '"obstacles": [{"x": 1, "y": 0}]}\n',
        )

    def test_no_removal_would_do(self):
        self.assertIsNone(self.answer("solve - --why --piece bishop", "SG\n", code=1)["obstacles"])

    def test_metres_stand_beside_cells(self):
        plan = self.answer("solve - --resolution 0.5 --from 0.1m,0.9m --to 0.6m,0.9m", "..\n..\n")
        self.assertEqual(
            plan["start"], {"x": 0, "y": 0, "x_m": 0.25, "y_m": 0.75, "pose": "default"}
        )
        self.assertEqual((plan["moves"][0]["x_m"], plan["moves"][0]["y_m"]), (0.75, 0.75))

    def test_info(self):
        facts = self.answer("info -", "S.#\n..G\n")
        self.assertIn("#", facts.pop("rule"))
        sizes = {"width": 3, "height": 2, "free": 5, "walls": 1}
        reading = {"format": "text", "layout": "square", "resolution": None, "origin": None}
        marks = {"starts": [{"x": 0, "y": 0}], "goals": [{"x": 2, "y": 1}], "notes": []}
        self.assertEqual(
            facts, sizes | reading | marks | {"layers": 1, "heights": False, "places": []}
        )
        self.assertEqual(self.answer("info examples/depot.yaml")["origin"], {"x_m": -2, "y_m": -1})


class Csv(CommandTest):
    def test_a_batch_with_every_column(self):
        queries = "id,from_x,from_y,from_pose,to_x,to_y,to_pose\n007,1,1,west,1,1,any\n"
        self.assertEqual(
            self.printed(f"batch {ROOMS} --piece robot --count --queries -", queries),
            "id,from_x,from_y,from_pose,to_x,to_y,to_pose,status,cost,optimal_plans,message\n"
            "007,1,1,west,1,1,any,found,0,1,\n",
        )

    def test_a_matrix_has_a_row_for_each_start(self):
        self.write("map", ".>.\n")
        self.assertEqual(
            self.printed("matrix map --places -", 'name,x,y\na,0,0\n"b, c",2,0\n'),
            'name,a,"b, c"\na,0,2\n"b, c",-1,0\n',
        )


class StoredPlan(CommandTest):
    def test_it_is_still_legal(self):
        self.assertEqual(self.printed(CHECK, PLAN), "legal: cost 3 in 3 moves\n")

    def test_the_first_bad_move_is_named(self):
        self.assertRegex(self.printed(f"{CHECK} --block 2,2", PLAN, code=1), "^illegal: move 2")

    def test_its_total_and_its_ends_are_checked(self):
        self.printed(CHECK, json.dumps(json.loads(PLAN) | {"cost": 2}), code=1)
        self.printed(f"{CHECK} --from 1,1 --to 3,3", PLAN)
        self.printed(f"{CHECK} --from 2,1", PLAN, code=1)
        self.printed(f"{CHECK} --to 4,4", PLAN, code=1)

    def test_a_broken_file_is_bad_input(self):
        self.assert_refused(CHECK, "standard input:2:.*not valid JSON", PLAN[:120])
        self.assert_refused(CHECK, "holds no plan", '{"status": "unreachable", "cost": null}')
        self.assert_refused(CHECK, 'move 1: .*"x"', PLAN.replace('"x": 2', '"x": 2.5'))
