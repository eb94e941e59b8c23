"""The page of `bimq check`, in a browser."""

import tempfile
import unittest
from pathlib import Path

from browser import Browser
from check_sample import HOSTILE, failures_of, write_rules
from running import OFFICE, bimq


class CheckPage(unittest.TestCase):
    def test_shows_rates_storeys_and_plans_with_all_text_as_text(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        rules, model, page = write_rules(folder), folder / "office.ifc", folder / "check.html"
        model.write_text(Path(OFFICE).read_text().replace("'Level 2'", "'<img src=x onerror=alert(1)>'"))
        self.assertEqual(bimq("check", model, rules, "-o", page).returncode, 1)
        failing = len(failures_of(rules))
        browser = Browser()
        self.addCleanup(browser.close)
        browser.open(page)

        self.assertEqual(browser.texts("#rates a"), [HOSTILE, "Walls are named", "There is a ramp"])
        self.assertEqual(browser.texts("#rates .badge"), ["fail", "pass", "fail"])
        self.assertEqual(browser.texts("#rates td:nth-child(3)"), [f"{21 - failing} of 21", "31 of 31", ""])
        storeys = browser.texts("#storeys td:first-child")
        self.assertEqual(storeys, ["Level 1", "<img src=x onerror=alert(1)>", "Level 3"])
        counts = browser.texts("#storeys td:nth-child(2)")
        self.assertEqual(sum(map(int, counts)), failing)
        marked = [text for text in browser.texts("figure text") if text.startswith("Marked")]
        self.assertEqual(marked, [f"Marked ({count})" for count in counts])
        self.assertGreater(browser.evaluate("document.querySelector('figure svg').clientWidth"), 400)
        self.assertIsNone(browser.evaluate("window.ran"))
        self.assertEqual((browser.problems, browser.requests), ([], [page.as_uri()]))
