"""Runs the command as a user would, in a scratch folder."""

import csv
import io
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ.get("GRIDMOVE_BUILD", ROOT / "build"))
ROOMS = "examples/rooms.txt"
QUERY_HEADER = "from_x,from_y,to_x,to_y\n"


def command_line(arguments):
    return [BUILD / "gridmove", *shlex.split(arguments)]


def environment(**changes):
    kept = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
    return kept | {"TERM": "xterm", "PATH": f"{BUILD}{os.pathsep}{kept['PATH']}"} | changes


def column(table, name):
    return [row[name] for row in csv.DictReader(io.StringIO(table))]


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copytree(ROOT / "examples", self.folder / "examples")

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def execute(self, words, stdin="", code=0, **options):
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment()}
        done = subprocess.run(
            words, cwd=self.folder, input=stdin, encoding="utf-8", timeout=120, **defaults | options
        )
        self.assertEqual(done.returncode, code, f"{words}: {done.stderr}")
        return done

    def printed(self, arguments, stdin="", code=0, **options):
        return self.execute(command_line(arguments), stdin, code, **options).stdout

    def answer(self, arguments, stdin="", code=0):
        return json.loads(self.printed(arguments + " --json", stdin, code))

    def assert_refused(self, arguments, pattern, stdin="", **options):
        with self.subTest(arguments=arguments, stdin=stdin):
            done = self.execute(command_line(arguments), stdin, 2, **options)
            self.assertFalse(done.stdout)
            self.assertRegex(done.stderr, pattern)
