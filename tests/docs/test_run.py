"""The runner must catch a wrong page, or the pages' tests would prove nothing."""

import os
import tempfile
import unittest
from pathlib import Path

import run

BUILD = Path(os.environ.get("GRIDMOVE_BUILD", run.ROOT / "build"))


def check(*blocks, update=False):
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.md")
        page.write_text("".join(f"```{block}\n```\n" for block in blocks))
        return run.faults_of(page, BUILD, update), page.read_text()


class Runner(unittest.TestCase):
    def test_a_true_page_passes(self):
        faults, _ = check(
            "text file=a.txt\nhello",
            "console\n$ cat a.txt - <<'END' | wc -w\n$ you\nEND\n3\n$ false\n$ echo $?\n1",
            "console\n$ seq \\\n  5\n1\n...\n5",
            "sh\nexit 1",
        )
        self.assertEqual(faults, [])

    def test_each_kind_of_lie_is_caught(self):
        for blocks in (
            ["console\n$ echo 1\n2"],
            ["console\n$ echo unannounced >&2"],
            ["console\n$ seq 5\n1\n...\n4"],
            ["console\n$ exit\n$ echo 1\n1"],
            ["console\necho 1"],
            ["piece\npiece p\nmove go by"],
            ["c\nreturn 1;"],
            ["c\ngm_no_such_call();"],
            ['c\nputs("1");', "output\n2"],
        ):
            with self.subTest(blocks):
                self.assertEqual(len(check(*blocks)[0]), 1)

    def test_update_writes_what_was_printed(self):
        _, page = check("console\n$ echo 1\n2", update=True)
        self.assertEqual(page, "```console\n$ echo 1\n1\n```\n")


if __name__ == "__main__":
    unittest.main()
