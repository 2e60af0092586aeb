"""Help is true, and a mistake gets its place, its cause and a way out."""

import re

from harness import ROOMS, ROOT, CommandTest, command_line

COMMANDS = [
    "solve",
    "batch",
    "field",
    "matrix",
    "check",
    "moves",
    "traps",
    "judge",
    "pieces",
    "info",
]


class Help(CommandTest):
    def test_every_example_runs(self):
        for command in ["", *COMMANDS]:
            examples = self.printed(f"{command} --help").split("Examples:\n")[1].split("\n\n")[0]
            for example in examples.replace("\\\n", "").splitlines():
                with self.subTest(example):
                    no_plan = "--block" in example
                    self.execute(["sh", "-c", example], code=int(no_plan))

    def test_help_fits_a_terminal(self):
        for command in ["", *COMMANDS]:
            lines = self.printed(f"{command} --help").splitlines()
            self.assertEqual([line for line in lines if len(line) > 80], [])

    def test_the_manual_page_has_the_same_options(self):
        helps = "".join(self.printed(f"{command} --help") for command in COMMANDS)
        page = (ROOT / "cli/gridmove.1").read_text().replace("\\-", "-")
        self.assertEqual(
            set(re.findall(r"^\.TP\n\.BI? (--[a-z-]+)", page, re.MULTILINE)),
            set(re.findall(r"^  (--[a-z-]+)", helps, re.MULTILINE)),
        )

    def test_version(self):
        self.assertRegex(self.printed("--version"), r"^gridmove \d+\.\d+\.\d+\n")


class Mistakes(CommandTest):
    def test_on_the_command_line(self):
        for arguments, pattern in (
            ("", "a command is needed"),
            ("slove", "did you mean 'solve'"),
            ("solve", "usage: gridmove solve MAP"),
            ("solve missing.txt", "missing.txt: .*[Nn]o such file"),
            ("judge castel", "did you mean 'castle'"),
            (f"batch {ROOMS}", "needs --queries"),
            (f"batch {ROOMS} --queries examples/queries.csv --threads 0", "at least 1"),
            (f"batch {ROOMS} --queries a.csv --queries b.csv", "--queries is given twice"),
            (f"matrix {ROOMS} --places a.csv --places b.csv", "--places is given twice"),
            (f"field {ROOMS} --from 1,1 --to 2,2", "not both"),
            (f"info {ROOMS} --why", "info does not take --why"),
        ):
            self.assert_refused(arguments, pattern)

    def test_in_the_options_of_solve(self):
        for options, pattern in (
            ("--form 1,1", "did you mean --from"),
            ("--goal 1,1", "did you mean --to"),
            ("--piece vehicle:2x1m", "--resolution"),
            ("--from", "--from needs a value"),
            ("--json=yes", "takes no value"),
            ("--from 1", "expected X,Y"),
            ("--from 1,1,2,2,3,3,4", "expected X,Y"),
            ("--from 1,1,east", "a pose follows a colon"),
            ("--from -1,1", "outside"),
            ("--to 5,12", "outside.*the column comes first"),
            ("--to 1m,2m", "resolution"),
            ("--to 1m,2 --resolution 1", "mixes metres and cells"),
            ("--to 1.5,2 --resolution 1", "write 1.5m,2m"),
            ("--to -1,2 --resolution 1", "metres need an m"),
            ("--to (1m,2m) --resolution 1", r"'2m\)' is not a number"),
            ("--piece robot --to 2,2:90°", "needs deg or rad"),
            ("--within 0.5m", "use --tolerance"),
            ("--tolerance 15deg", "as in 0,15deg"),
            ("--piece domnio", "did you mean 'domino'"),
            ("--piece gone.piece", "gone.piece: No such file"),
            ("--piece robot --to 2,2:nort", "did you mean 'north'"),
            ("--piece ice --why", "--why: .*slide"),
            ("--fence 1,1:3,1", "--fence 1,1:3,1: "),
            ("--link 1,1:2,2", "expected X,Y:X,Y:COST"),
            ("--link 1,1:2,2:-1", "negative"),
            ("--max-cost nan", "not a number"),
            ("--max-cost 4.5" + "x" * 200, "not a number"),
            ("--max-cost 1,000", "two ways"),
            ("--picture a.gif", r"\.svg or \.png"),
            ("--crop 1,1,0,0", "--crop"),
        ):
            self.assert_refused(f"solve {ROOMS} {options}", pattern)

    def test_in_files(self):
        self.write("bad.piece", "piece p\nmove go by 1,0 rid\n")
        self.assert_refused(f"solve {ROOMS} --piece bad.piece", "bad.piece:2:16: .*ride")
        self.assert_refused("solve -", "standard input:2:2: .*--legend", "S..\n.~G\n")
        self.assert_refused("solve -", "no goal", "S..\n")
        self.assert_refused("solve - --piece -", "only one file", "S.G\n")
        self.assert_refused(f"solve {ROOMS} --block @-", ":2: .*outside", "1,2\n50,2\n")

    def test_no_data_is_not_taken_for_a_row_of_text(self):
        for value in ("nan", "-9999"):
            self.assert_refused("info - --costs", f"'{value}=wall'$", f"1,2\n3,{value}\n")

    def test_likely_slips_get_a_note(self):
        self.write("key.piece", "flag key\ntouch K,S then key = 1\nmove go by 1,0\n")
        for arguments, note in (
            ("solve - --resolution 0.1 --piece vehicle:0.9x0.8", "write vehicle:0.9x0.8m"),
            ("solve - --resolution 1 --piece vehicle:0.9x0.8m", "^$"),
            ("solve - --resolution 0.1 --piece vehicle:1x1,turn=0.5", "^$"),
            ("solve - --resolution 0.1 --inflate 0.5", "write 0.5m"),
            ("solve - --resolution 0.1 --path 0.05", "write 0.05m"),
            ("solve - --path 0.05", "^$"),
            ("solve - --piece robot --to 2,0:40deg", "east, which is 40 degrees off"),
            ("solve - --piece robot --from 0,0:-0.05rad --to 2,0:1.57rad", "^$"),
            ("solve - --piece key.piece", "nowhere in the map: 'K'\n"),
            ("solve - --piece hiker", "give --heights"),
            ("field - --output costs.tif", "written as CSV"),
        ):
            self.assertRegex(self.execute(command_line(arguments), "S.G\n").stderr, note)

    def test_in_a_judges_input(self):
        self.assert_refused("judge castle", ":3: the row's length is 1", "2\n..\n.\n0 0 1 1\n")
        self.assert_refused("judge castle", ":4: the goal's row is 2", "2\n..\n..\n0 0 2 1\n")
        self.assert_refused("judge blocks", "row 2, cell 1", "[[0,0],[2,0]]")
