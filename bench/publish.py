#!/usr/bin/env python3
"""Copies the output of bench/run into docs/performance.md, and redraws its chart.

    bench/run | tee figures.txt
    bench/publish.py < figures.txt

Each section of the output replaces the block that begins with the same "== name:" line. Blocks of
sections that were not run stay as they are.
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/performance.md"
CHART = ROOT / "docs/images/speed.svg"
CHART_TITLE = "Long queries: times as fast as a search written for that piece"
SECTION = re.compile(r"^== (\w+):.*?(?=^== |\Z)", re.MULTILINE | re.DOTALL)
LONE_GOAL = re.compile(r" \| (goal: .*|\d+ at most)$")
BLOCK = re.compile(r"^== (\w+):.*?(?=^```$)", re.MULTILINE | re.DOTALL)


def without_goals(section: str) -> str:
    """Drops the last column of each table, which is for whoever tunes the library."""
    heading, *rows = section.rstrip().splitlines()
    has_goals = any(row.endswith("| goal") for row in rows)
    kept = [row.rsplit(" | ", 1)[0] if has_goals else LONE_GOAL.sub("", row) for row in rows]
    return "".join(f"{line.rstrip()}\n" for line in [heading, *kept])


def main() -> None:
    output = sys.stdin.read()
    sections = {found[1]: without_goals(found[0]) for found in SECTION.finditer(output)}
    if not sections:
        sys.exit("publish.py: standard input is no output of bench/run")
    page = PAGE.read_text(encoding="utf-8")
    for name in sorted(sections.keys() - set(BLOCK.findall(page))):
        print(f"publish.py: the page has no block for '{name}'", file=sys.stderr)
    if "long" in sections:
        command = [sys.executable, str(ROOT / "bench/chart.py"), "long", "--title", CHART_TITLE]
        drawn = subprocess.run(command, input=output, capture_output=True, text=True, check=True)
        CHART.write_text(drawn.stdout, encoding="utf-8")
    PAGE.write_text(BLOCK.sub(lambda old: sections.get(old[1], old[0]), page), encoding="utf-8")


if __name__ == "__main__":
    main()
