"""Finds the manual's Python examples."""

import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_FENCE = re.compile(r"^( *)```python[^\n]*\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def examples_of(page):
    """The line and the text of each."""
    text = page.read_text(encoding="utf-8")
    return [
        (text.count("\n", 0, found.start(2)), textwrap.dedent(found[2]))
        for found in _FENCE.finditer(text)
    ]
