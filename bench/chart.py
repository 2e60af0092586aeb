#!/usr/bin/env python3
"""Draws ratios as an SVG bar chart, on a logarithmic scale with 1 as the baseline.

    bench/run long | bench/chart.py long --title "Times as fast as hand-written" > chart.svg
    bench/chart.py --title "Times as fast" < ratios.txt > chart.svg

With sections named, the input is the output of bench/run. Without, each line is a label, a mean,
and perhaps the ratios behind it, such as "rook 18.2 4.1 33". Those are drawn as dots.
"""

import argparse
import math
import re
import sys
from dataclasses import dataclass
from html import escape

WIDTH, ROW, MARGIN = 760, 28, 20
INK, FAINT, GAIN, LOSS = "#1e2733", "#5d6877", "#8fbcf0", "#f2b48f"
NUMBER = r"\d+(?:\.\d+)?"


@dataclass
class Bar:
    label: str
    mean: float
    each: list[float]


def read_bar(line: str) -> Bar:
    """A label and its numbers. In a row of bench/run, the mean follows the first bar."""
    left, _, right = line.partition("|")
    words = [word for word in left.split() if word != "-"]
    numbers: list[float] = []
    while words and re.fullmatch(NUMBER, words[-1]):
        numbers.insert(0, float(words.pop()))
    if right:
        numbers.insert(0, float(right.split()[0]))
    if not words or not numbers or min(numbers) <= 0:
        raise ValueError(f"expected a label and ratios above 0: {line.strip()!r}")
    return Bar(" ".join(words), numbers[0], numbers[1:])


def section_rows(text: str, section: str) -> list[str]:
    found = re.search(rf"^== {re.escape(section)}:.*\n.*\| +mean.*\n((?:[^=\n].*\n?)*)", text, re.M)
    if not found:
        raise ValueError(f"the input has no table of ratios for {section!r}")
    return [line for line in found[1].splitlines() if "|" in line]


def label(x: float, y: float, words: str, style: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def draw(bars: list[Bar], title: str) -> str:
    ratios = [ratio for bar in bars for ratio in (bar.mean, *bar.each)]
    steps = [digit * 10.0**power for power in range(-3, 6) for digit in (1, 2, 5)]
    low = max((step for step in steps if step <= min(*ratios, 1)), default=steps[0])
    high = min((step for step in steps if step >= max(*ratios, 2)), default=steps[-1])
    left = MARGIN + 8 * max(len(bar.label) for bar in bars) + 70
    top = MARGIN + 36
    bottom = top + ROW * len(bars)
    height = bottom + 44 + MARGIN

    def across(ratio: float) -> float:
        return left + (WIDTH - 2 * MARGIN - left) * math.log(ratio / low) / math.log(high / low)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="system-ui, Helvetica, Arial, sans-serif" '
        f'font-size="13" fill="{INK}">',
        f"<title>{escape(title)}</title>",
        '<rect width="100%" height="100%" rx="8" fill="#fff"/>',
        label(MARGIN, MARGIN + 14, title, 'font-size="17" font-weight="600"'),
    ]
    for step in steps[steps.index(low) : steps.index(high) + 1]:
        x, colour = across(step), INK if step == 1 else "#dfe2e7"
        parts.append(f'<path d="M{x:.1f} {top}V{bottom}" stroke="{colour}"/>')
        parts.append(label(x, bottom + 16, f"{step:g}x", f'text-anchor="middle" fill="{FAINT}"'))
    for index, bar in enumerate(bars):
        y = top + ROW * (index + 0.5)
        parts.append(label(MARGIN, y + 4, bar.label, ""))
        mean = f"{bar.mean:.{2 if bar.mean < 1 else 1}f}x"
        parts.append(label(left - 14, y + 4, mean, 'text-anchor="end" font-weight="600"'))
        parts.append(
            f'<path d="M{across(1):.1f} {y}H{across(bar.mean):.1f}" stroke-width="18" '
            f'stroke="{GAIN if bar.mean >= 1 else LOSS}"/>'
        )
        parts += [f'<circle cx="{across(ratio):.1f}" cy="{y}" r="2.5"/>' for ratio in bar.each]
    key = "A bar is the mean, and a dot one map. " if any(bar.each for bar in bars) else ""
    parts.append(label(MARGIN, bottom + 42, key + "The scale is logarithmic.", f'fill="{FAINT}"'))
    return "\n".join([*parts, "</svg>"])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION")
    parser.add_argument("--title", default="Times as fast as a hand-written search")
    options = parser.parse_args()
    text = sys.stdin.read()
    try:
        rows = [row for section in options.sections for row in section_rows(text, section)]
        lines = rows if options.sections else text.splitlines()
        bars = [read_bar(line) for line in lines if line.strip()]
        if not bars:
            raise ValueError("the input has no ratios")
    except ValueError as fault:
        parser.error(str(fault))
    print(draw(bars, options.title))


if __name__ == "__main__":
    main()
