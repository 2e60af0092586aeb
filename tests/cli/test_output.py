"""Terminals, full disks, closed pipes and Ctrl-C."""

import contextlib
import os
import pty
import resource
import signal
import subprocess
import time
import unittest

from harness import QUERY_HEADER, ROOMS, CommandTest, command_line, environment

WRITERS = [
    f"batch {ROOMS} --queries examples/queries.csv",
    f"matrix {ROOMS} --places examples/places.csv",
    f"field {ROOMS}",
]


def limit_files_to_a_few_bytes():
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))


def read_terminal(terminal, until=None):
    shown = b""
    with contextlib.suppress(OSError):  # which is how Linux ends a terminal's output
        while not (until and until in shown) and (more := os.read(terminal, 4096)):
            shown += more
    return shown


class OutputTest(CommandTest):
    def start(self, arguments, **options):
        child = subprocess.Popen(
            command_line(arguments),
            cwd=self.folder,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **{"env": environment()} | options,
        )
        self.addCleanup(child.wait)
        self.addCleanup(child.kill)
        return child

    def start_on_terminal(self, arguments, stream, **options):
        terminal, far_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        child = self.start(arguments, **{stream: far_end}, **options)
        os.close(far_end)
        return child, terminal

    def assert_old_file_is_alone(self, name):
        self.assertEqual((self.folder / name).read_text(), "old")
        self.assertEqual(list(self.folder.glob(".*")), [])


class Files(OutputTest):
    def test_a_file_gets_what_standard_output_would(self):
        for command in WRITERS:
            self.assertEqual(self.printed(f"{command} --output out.csv"), "")
            self.assertEqual((self.folder / "out.csv").read_text(), self.printed(command))

    def test_a_replaced_file_keeps_its_mode_and_its_links(self):
        self.write("real.csv", "old")
        (self.folder / "real.csv").chmod(0o640)
        (self.folder / "link.csv").symlink_to("real.csv")
        self.printed("field - --output link.csv", "S.\n")
        self.assertEqual((self.folder / "real.csv").read_text(), "0,1\n")
        self.assertEqual((self.folder / "real.csv").stat().st_mode & 0o777, 0o640)

    def test_a_failed_write_keeps_the_old_file(self):
        for command in [*(f"{each} --output" for each in WRITERS), f"solve {ROOMS} --picture"]:
            self.write("out.svg", "old")
            self.assert_refused(
                f"{command} out.svg", "cannot write out.svg", preexec_fn=limit_files_to_a_few_bytes
            )
            self.assert_old_file_is_alone("out.svg")

    @unittest.skipUnless(os.path.exists("/dev/full"), "this system has no /dev/full")
    def test_a_full_disk_fails_every_command(self):
        others = [f"solve {ROOMS}", f"info {ROOMS}", "judge castle examples/castle.txt", "pieces"]
        with open("/dev/full", "w") as full:
            for command in [*WRITERS, *others, "--help"]:
                self.assert_refused(command, "cannot write standard output", stdout=full)

    def test_an_input_is_never_overwritten(self):
        self.assert_refused(f"field {ROOMS} --output ./{ROOMS}", "would overwrite")
        self.assert_refused(f"{WRITERS[0]} --output examples/queries.csv", "would overwrite")
        self.assert_refused(f"field {ROOMS} --output a.svg --picture a.svg", "same file")


class LongBatch(OutputTest):
    """The batch floods a maze 300,000 times, and so is never left to finish."""

    def setUp(self):
        super().setUp()
        lane, wall = "." * 200 + "\n", "#" * 199
        self.write("map", f"{lane}{wall}.\n{lane}.{wall}\n" * 50)
        self.write("queries", QUERY_HEADER + "0,0,0,198\n" * 300_000)
        self.batch = "batch map --piece robot --queries queries --prepare never --threads 2"

    def test_it_streams_and_an_interrupt_leaves_whole_rows(self):
        child = self.start(self.batch, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0)
        child.stdout.readline()
        first = child.stdout.readline()
        child.send_signal(signal.SIGINT)
        rest, said = child.communicate(timeout=60)
        self.assertEqual(child.returncode, -signal.SIGINT)
        self.assertIn(b"found", first)
        self.assertEqual(rest.replace(first, b""), b"")
        self.assertIn(b"stopped after %d of 300000" % (1 + rest.count(b"\n")), said)

    def test_a_terminal_shows_progress(self):
        child, terminal = self.start_on_terminal(self.batch, "stderr", stdout=subprocess.DEVNULL)
        self.assertRegex(read_terminal(terminal, until=b"left"), rb"\d+ of 300000 queries")
        self.assertIsNone(child.poll())

    def test_signals_keep_the_old_file(self):
        for signals in ([signal.SIGINT], [signal.SIGTERM], [signal.SIGINT, signal.SIGTERM] * 9):
            self.write("out.csv", "old")
            child = self.start(f"{self.batch} --output out.csv", stderr=subprocess.DEVNULL)
            while child.poll() is None and not list(self.folder.glob(".*")):
                time.sleep(0.01)
            for number in signals:
                child.send_signal(number)
            self.assertIn(-child.wait(timeout=60), signals)
            self.assert_old_file_is_alone("out.csv")

    def test_a_closed_pipe_ends_it(self):
        child = self.start(self.batch, stdout=subprocess.PIPE)
        child.stdout.close()
        self.assertEqual(child.wait(timeout=60), -signal.SIGPIPE)


class Colour(OutputTest):
    def test_only_a_willing_terminal_gets_it(self):
        for command in (f"solve {ROOMS}", "pieces domino"):
            self.assertNotIn("\x1b", self.printed(command))
            for changes in ({}, {"NO_COLOR": "1"}, {"TERM": "dumb"}):
                _, terminal = self.start_on_terminal(command, "stdout", env=environment(**changes))
                shown = read_terminal(terminal)
                self.assertIn(b"moves", shown)
                self.assertEqual(b"\x1b[" in shown, not changes)
