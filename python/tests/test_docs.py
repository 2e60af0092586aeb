"""An example with >>> is a doctest, and a page's share their names. Any other is a script."""

import doctest
import shutil
import subprocess
import sys

import pytest
from manual import ROOT, examples_of

PAGES = [page for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")] if examples_of(page)]


def test_the_python_page_is_among_those_run():
    assert ROOT / "docs/python.md" in PAGES


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_examples_do_what_the_page_says(page, tmp_path, monkeypatch):
    for folder in ("examples", "pieces"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    names, runner = {}, doctest.DocTestRunner(verbose=False)
    for line, text in examples_of(page):
        if ">>>" in text:
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
            runner.run(test, clear_globs=False)
            names = test.globs
        else:
            (tmp_path / "example.py").write_text(text, encoding="utf-8")
            subprocess.run([sys.executable, "example.py"], check=True, timeout=120)
    assert runner.failures == 0
