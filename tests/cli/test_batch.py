"""batch and matrix: tables as people save them, and the same output however it is computed."""

import random

from harness import QUERY_HEADER, ROOMS, CommandTest, column

BATCH = f"batch {ROOMS} --queries"
PLAIN = QUERY_HEADER + "1,1,4,1\n1,1,7,3\n"


class Tables(CommandTest):
    def test_each_way_of_saving_gives_the_same_rows(self):
        expected = (
            "from_x,from_y,to_x,to_y,status,cost,message\n1,1,4,1,found,3,\n1,1,7,3,found,8,\n"
        )
        for saved in (
            PLAIN,
            PLAIN.rstrip(),
            PLAIN.replace(",", ";"),
            PLAIN.replace(",", "\t").encode("utf-16"),
            PLAIN.replace(",", " , "),
            PLAIN.replace(",", "   "),
            PLAIN.replace("\n", "\r"),
            PLAIN.replace("\n", ",,\r\n,,,\r\n\r\n").encode("utf-8-sig"),
            "sep=,\nMonday's trips\n\n" + PLAIN,
            'To Y,note,TO_X,from-y,From X\n1,"a, ""b""\nc",4,1,1\n"3",,7.0,1,1\n',
            "version 1\r\n0\tgone.map\t14\t7\t1\t1\t4\t1\t3\r\n\r\n0 a b.map 14 7 1 1 7 3 8\r\n",
        ):
            with self.subTest(saved):
                self.write("queries", saved)
                self.assertEqual(self.printed(f"{BATCH} queries"), expected)

    def test_ids_stay_text(self):
        ids = ["007", '"a,""b"""', "é", "-5", "=1+1", "\x1b[2J"]
        queries = "ID," + QUERY_HEADER + "".join(f"{name},1,1,1,1\n" for name in ids)
        self.assertEqual(
            column(self.printed(f"{BATCH} -", queries), "id"),
            ["007", 'a,"b"', "é", "-5", "'=1+1", "?[2J"],
        )

    def test_a_bad_row_spoils_no_other(self):
        rows = "1,1,99,1\n1,1,2\n1,1,2,1\n1,x,2,1\n1,1,2,1,7\n1,1,2.5,1\n1,1,0,0\n"
        table = self.printed(f"{BATCH} -", QUERY_HEADER + rows, code=2)
        self.assertEqual(
            column(table, "status"), [*["invalid"] * 2, "found", *["invalid"] * 3, "goal_blocked"]
        )
        self.assertRegex(column(table, "message")[0], "line 2: goal: 99,1 is outside")

    def test_no_rows_is_no_fault(self):
        self.assertEqual(column(self.printed(f"{BATCH} -", QUERY_HEADER), "cost"), [])

    def test_an_unusable_table_is_refused(self):
        self.assert_refused(f"{BATCH} -", "empty")
        self.assert_refused(f"{BATCH} -", "header row with from_x,from_y,to_x,to_y", "1,1,2,2\n")
        self.assert_refused(f"{BATCH} -", ":1: .*no column 'to_y'", "from_x,from_y,to_x\n")
        self.assert_refused(f"{BATCH} -", "two columns", "to_x," + QUERY_HEADER)
        self.assert_refused(f"{BATCH} -", ":2: a quote", QUERY_HEADER + '"1,1,2,2\n')
        places = "name,x,y\na,1,1\na,2,2\n"
        self.assert_refused(f"matrix {ROOMS} --places -", ":3: .*'a'.*line 2", places)


class SameOutput(CommandTest):
    def setUp(self):
        super().setUp()
        dice = random.Random(1)
        rows = ("".join(dice.choices(".#", [6, 1], k=90)) + "\n" for _ in range(70))
        self.write("map", "".join(rows))
        self.places = [f"{dice.randrange(90)},{dice.randrange(70)}" for _ in range(50)]
        pairs = (f"{start},{goal}\n" for start in self.places for goal in self.places)
        self.write("queries", QUERY_HEADER + "".join(pairs))
        self.batch = "batch map --piece domino --queries queries"
        self.table = self.printed(f"{self.batch} --threads 1 --prepare never")

    def test_threads_and_preparation_change_nothing(self):
        self.assertGreater(column(self.table, "status").count("found"), 1000)
        for options in ("--threads 2 --prepare never", "--threads 7", ""):
            self.assertEqual(self.printed(f"{self.batch} {options}"), self.table)

    def test_a_matrix_agrees_with_a_batch(self):
        places = "name,x,y\n" + "".join(f"p{i},{at}\n" for i, at in enumerate(self.places))
        for threads in (1, 3):
            matrix = self.printed(
                f"matrix map --piece domino --places - --threads {threads}", places
            )
            costs = [cost for row in matrix.splitlines()[1:] for cost in row.split(",")[1:]]
            self.assertEqual(costs, [cost or "-1" for cost in column(self.table, "cost")])
