#!/usr/bin/env python3
"""Writes the core, with its built-in pieces, as gridmove.c and gridmove.h in a folder."""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PUBLIC_HEADER = "gridmove/gridmove.h"

INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')
OPEN_CONDITION = re.compile(r"\s*#\s*if")
CLOSE_CONDITION = re.compile(r"\s*#\s*endif")
DEFINE = re.compile(r"^\s*#\s*define\s+(\w+)", re.MULTILINE)
STATIC_NAME = re.compile(
    r"^(?:KERNEL_\w+ [^(]*?|typedef [^(;{]*?)\b(\w+)(?:\(|;| \{| __attribute__)", re.MULTILINE
)
COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
GUARDED = re.compile(r"\s*#ifndef (\w+)\s*\n#define \1\s*\n.*#endif\s*", re.DOTALL)

PROLOGUE = """\
/* The core of gridmove as one file. Do not edit it: `make single` writes it.
 * Compile it as C11 and link libm. With GCC, pass -std=c11 or -ffp-contract=off, so that plans
 * are the same on every CPU. The licence is in gridmove.h. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif
#include "gridmove.h"
"""


class Amalgam:
    """Source text with the project's own includes written out in place."""

    def __init__(self, search_path: list[Path]) -> None:
        self.search_path = search_path
        self.lines: list[str] = []
        self.settled: set[Path] = set()
        self.private_text = ""  # of the source in hand, and of its headers without guards

    def add_source(self, path: Path) -> None:
        self.lines.append(f"\n/* ======== {path.relative_to(ROOT).as_posix()} ======== */")
        first, self.private_text = len(self.lines), ""
        self._inline(path, conditional=False)
        # The kernel's body is compiled once for each instance, so each needs names of its own.
        repeated = self.private_text.removeprefix(path.read_text(encoding="utf-8"))
        names = dict.fromkeys(STATIC_NAME.findall(repeated))
        self.lines[first:first] = [f"#define {name} {name}_{path.stem}" for name in names]
        # A source file's macros end with it, as they do when it is compiled alone.
        macros = dict.fromkeys(DEFINE.findall(self.private_text))
        self.lines += [f"#undef {name}" for name in {**names, **macros}]

    def _inline(self, path: Path, conditional: bool) -> None:
        """A header without a guard, such as a kernel's body, is written out every time. So is a
        guarded one, until it has once stood where no #if can hide it."""
        if path in self.settled:
            return
        text = path.read_text(encoding="utf-8")
        guarded = path.suffix == ".h" and GUARDED.fullmatch(COMMENT.sub("", text)) is not None
        if guarded and not conditional:
            self.settled.add(path)
        if not guarded:
            self.private_text += text
        depth = -1 if guarded else 0
        for line in text.splitlines():
            depth += bool(OPEN_CONDITION.match(line)) - bool(CLOSE_CONDITION.match(line))
            include = INCLUDE.match(line)
            if include and include[2] == PUBLIC_HEADER:
                continue
            if include and include[1] == '"':
                self._inline(self._find(include[2], path), conditional or depth > 0)
            else:
                self.lines.append(line)

    def _find(self, name: str, includer: Path) -> Path:
        for folder in [includer.parent, *self.search_path]:
            if (folder / name).is_file():
                return (folder / name).resolve()
        raise SystemExit(f'{includer}: cannot find "{name}"')


def source_text() -> str:
    with tempfile.TemporaryDirectory() as generated:
        output = f"-DOUTPUT={Path(generated, 'builtin_pieces.h')}"
        subprocess.run(["cmake", output, "-P", ROOT / "cmake/embed_pieces.cmake"], check=True)
        amalgam = Amalgam([ROOT / "src", ROOT, Path(generated)])
        for path in sorted([*ROOT.glob("common/*.c"), *ROOT.glob("src/**/*.c")]):
            amalgam.add_source(path)
    return PROLOGUE + "\n".join(amalgam.lines) + "\n"


def header_text() -> str:
    licence = (ROOT / "LICENSE").read_text(encoding="utf-8")
    return f"/*\n{licence}*/\n\n" + (ROOT / "include" / PUBLIC_HEADER).read_text(encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    files = {"gridmove.c": source_text(), "gridmove.h": header_text()}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
        print(f"Wrote {folder / name}")


if __name__ == "__main__":
    main()
