"""The contest puzzles: judge, the example programs and a plain breadth-first search agree."""

import json
import random

from harness import BUILD, ROOT, CommandTest

STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def fewest_moves(start, neighbours, is_goal):
    layer, seen, moves = {start}, {start}, 0
    while layer and not any(map(is_goal, layer)):
        layer = {after for before in layer for after in neighbours(before)} - seen
        seen |= layer
        moves += 1
    return moves if layer else -1


def castle_moves(text):
    _, *rows, start_y, start_x, goal_y, goal_x = text.split()
    free = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "."}

    def neighbours(at):
        for dx, dy in STEPS:
            x, y = at
            while (x := x + dx, y := y + dy) in free:
                yield x, y

    goal = int(goal_x), int(goal_y)
    return fewest_moves((int(start_x), int(start_y)), neighbours, lambda at: at == goal)


def blocks_moves(text):
    rows = json.loads(text)
    free = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if not cell}

    def neighbours(cells):
        for dx, dy in STEPS:
            shifted = frozenset((x + dx, y + dy) for x, y in cells)
            if shifted <= free:
                yield shifted
                if not shifted & cells:
                    yield from (frozenset([(x, y), (x + dx, y + dy)]) for x, y in cells)

    goal = len(rows[0]) - 1, len(rows) - 1
    return fewest_moves(frozenset([(0, 0), (1, 0)]), neighbours, lambda cells: goal in cells)


def random_castle(dice):
    side = dice.randint(1, 20)
    rows = ["".join(dice.choices(".X", [3, 1], k=side)) for _ in range(side)]
    return "\n".join([str(side), *rows, " ".join(str(dice.randrange(side)) for _ in range(4))])


def random_blocks(dice):
    width, height = dice.randint(2, 20), dice.randint(1, 20)
    rows = [dice.choices([0, 1], [6, 1], k=width) for _ in range(height)]
    rows[0][:2] = 0, 0
    return json.dumps(rows)


class Puzzles(CommandTest):
    def assert_all_agree(self, puzzle, reference, boards):
        answers = set()
        for board in boards:
            with self.subTest(board):
                expected = f"{reference(board)}\n"
                self.assertEqual(self.printed(f"judge {puzzle}", board), expected)
                self.assertEqual(
                    self.execute([BUILD / "examples" / puzzle], board).stdout, expected
                )
                answers.add(int(expected))
        self.assertLessEqual({-1, 0}, answers)

    def test_castle(self):
        dice = random.Random(1)
        boards = [(ROOT / "examples/castle.txt").read_text(), "1\nX\n0 0 0 0\n"]
        boards += [random_castle(dice) for _ in range(25)]
        self.assert_all_agree("castle", castle_moves, boards)

    def test_blocks(self):
        dice = random.Random(1)
        boards = [(ROOT / "examples/blocks.json").read_text(), "[[0,0]]"]
        boards += [random_blocks(dice) for _ in range(25)]
        self.assert_all_agree("blocks", blocks_moves, boards)

    def test_the_command_that_show_prints_gives_the_same_plan(self):
        for puzzle in ("castle examples/castle.txt", "blocks examples/blocks.json"):
            shown = self.printed(f"judge {puzzle} --show")
            again = self.execute(["sh", "-c", shown[shown.index("gridmove solve") :]]).stdout
            self.assertIn(f"cost {shown.split()[0]} in", again)
            self.assertIn(again, shown)

    def test_the_programs_refuse_broken_input(self):
        for puzzle, board in (
            ("castle", ""),
            ("castle", "2 .. .. 0 0 2 2"),
            ("blocks", "[[0,0],[0]]"),
            ("blocks", "[[0,0]"),
        ):
            self.assertIn(puzzle, self.execute([BUILD / "examples" / puzzle], board, 2).stderr)
