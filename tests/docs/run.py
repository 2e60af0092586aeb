#!/usr/bin/env python3
"""Runs the fenced examples of the manual, and checks what they print.

Each page runs from top to bottom in a scratch folder that holds copies of examples/ and pieces/.
The command is on the PATH, and at build/gridmove.

  console    lines of `$ command`, each followed by what it prints; `...` stands for any lines.
             A command goes on after a backslash, or to the end of its here-document
  c          a program, or the body of its main, which must exit with 0
  output     what the C program above it prints
  piece      a piece file, which must be valid; it is saved as NAME.piece

A block whose tag is followed by file=NAME is also saved under that name. Other tags are not run.
"""

import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
HEADERS = ["gridmove/gridmove.h", "gridmove/formats.h", "gridmove/draw.h"]
HEADERS += ["stdio.h", "stdlib.h", "string.h"]
SEPARATOR = "\x1e"


class ExampleError(Exception):
    """An example could not be run at all."""


@dataclass
class Block:
    tag: str
    file: str | None
    text: str
    line: int
    indent: str
    span: tuple[int, int]


@dataclass
class Exchange:
    command: str
    printed: str = ""


def blocks_of(page: str) -> Iterator[Block]:
    for found in FENCE.finditer(page):
        indent, tag, attributes, body = found.groups()
        file = re.search(r"file=(\S+)", attributes)
        text = "".join(line.removeprefix(indent) for line in body.splitlines(keepends=True))
        line = page.count("\n", 0, found.start()) + 1
        yield Block(tag, file[1] if file else None, text, line, indent, found.span(4))


def is_unfinished(command: str) -> bool:
    here = re.search(r"(?<!<)<<\s*'?(\w+)", command)
    return command.endswith("\\\n") or bool(here and not command.endswith(f"\n{here[1]}\n"))


def exchanges_of(text: str) -> list[Exchange]:
    exchanges: list[Exchange] = []
    for line in text.splitlines(keepends=True):
        if exchanges and is_unfinished(exchanges[-1].command):
            exchanges[-1].command += line
        elif line.startswith("$ "):
            exchanges.append(Exchange(line[2:]))
        elif exchanges:
            exchanges[-1].printed += line
        else:
            raise ExampleError("a console block must start with '$ '")
    return exchanges


def reconcile(promised: str, printed: str) -> str:
    """The promise if it was kept, or else what was printed."""
    lines = promised.rstrip("\n").split("\n")
    pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line + "\n") for line in lines)
    return promised if re.fullmatch(pattern, printed.rstrip("\n") + "\n") else printed


class Scratch:
    """The folder in which one page's examples run."""

    def __init__(self, folder: Path, build: Path) -> None:
        self.folder = folder
        self.build = build
        self.c_output: str | None = None
        for name in ("examples", "pieces"):
            shutil.copytree(ROOT / name, folder / name)
        (folder / "build").symlink_to(build)
        self.environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.environment["PATH"] = f"{build}{os.pathsep}{os.environ['PATH']}"

    def run(self, *command: str) -> str:
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        )
        if done.returncode:
            raise ExampleError(f"{command[0]} exited with {done.returncode}:\n{done.stdout}")
        return done.stdout

    def run_console(self, text: str) -> str:
        """One shell runs the whole block, so variables and $? carry over."""
        exchanges = exchanges_of(text)
        mark = f"code=$?; printf '{SEPARATOR}'; (exit $code)\n"
        script = "".join(each.command + mark for each in exchanges) + "exit 0"
        outputs = self.run("bash", "-c", script).split(SEPARATOR)[:-1]
        if len(outputs) != len(exchanges):
            raise ExampleError("the shell ended before the block did")
        return "".join(
            f"$ {each.command}{reconcile(each.printed, printed)}"
            for each, printed in zip(exchanges, outputs, strict=True)
        )

    def run_c(self, text: str) -> None:
        if not re.search(r"\bmain\(", text):
            includes = "".join(f"#include <{header}>\n" for header in HEADERS)
            text = f"{includes}int main(void) {{\n{text}}}\n"
        (self.folder / "example.c").write_text(text, encoding="utf-8")
        self.run(*(self.build / "tests/docs/compile.txt").read_text().splitlines())
        self.c_output = self.run("./example")

    def run_piece(self, text: str) -> None:
        name = re.search(r"^\s*piece\s+([\w-]+)", text, re.MULTILINE)
        file = f"{name[1] if name else 'unnamed'}.piece"
        (self.folder / file).write_text(text, encoding="utf-8")
        self.run("gridmove", "pieces", file)

    def truth_of(self, block: Block) -> str:
        """Runs a block, and returns what its text should be."""
        if block.file:
            (self.folder / block.file).write_text(block.text, encoding="utf-8")
        if block.tag == "console":
            return self.run_console(block.text)
        if block.tag == "output":
            if self.c_output is None:
                raise ExampleError("an output block must follow a C program")
            return reconcile(block.text, self.c_output)
        if block.tag == "c":
            self.run_c(block.text)
        if block.tag == "piece":
            self.run_piece(block.text)
        return block.text


def with_truths(page: str, truths: list[tuple[Block, str]]) -> str:
    for block, truth in reversed(truths):
        indented = re.sub(r"^(?=.)", block.indent, truth, flags=re.MULTILINE)
        page = page[: block.span[0]] + indented + page[block.span[1] :]
    return page


def faults_of(path: Path, build: Path, update: bool) -> list[str]:
    page = path.read_text(encoding="utf-8")
    faults = []
    stale = []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Scratch(Path(folder), build)
        for block in blocks_of(page):
            try:
                if (truth := scratch.truth_of(block)) != block.text:
                    stale.append((block, truth))
            except (ExampleError, subprocess.TimeoutExpired) as error:
                faults.append(f"{path}:{block.line}: {error}")
    if update:
        path.write_text(with_truths(page, stale), encoding="utf-8")
        return faults
    for block, truth in stale:
        changes = difflib.unified_diff(
            block.text.splitlines(), truth.splitlines(), "page", "printed", lineterm=""
        )
        faults.append("\n".join([f"{path}:{block.line}: the output differs", *changes]))
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="CMake's build folder")
    parser.add_argument("--update", action="store_true", help="write the outputs into the pages")
    parser.add_argument("pages", nargs="*", type=Path, help="default: README.md and docs/*.md")
    options = parser.parse_args()
    build = options.build.resolve()
    if not (build / "gridmove").exists():
        parser.error(f"{build / 'gridmove'} is not built")
    pages = options.pages or [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
    faults = [fault for page in pages for fault in faults_of(page, build, options.update)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
