"""Every link in the manual leads to a file of the project, and to a heading that is there."""

import re
import unittest

from run import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "bench/README.md"]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


class Links(unittest.TestCase):
    def test_none_is_dead(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))


if __name__ == "__main__":
    unittest.main()
