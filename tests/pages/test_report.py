"""The page of `bimq eval report`, in a browser."""

import json
import tempfile
import unittest
from pathlib import Path

from browser import Browser
from grading import grade, write_lines, write_unjudged_run
from running import bimq

HOSTILE = [
    "</script><script>window.ran = 1</script>",
    "<!--<script>",
    '"><img src="absent.png" onerror="window.ran = 1">',
    "</title></text></svg><iframe></iframe>&lt;b&gt;",
    "__proto__",
    "{} {0} ${window.ran = 1}",
]
USAGE = {"input_tokens": 9000, "output_tokens": 400, "seconds": 3}


def matrix(cells, questions):
    """Odd questions fail on transparency, and each tenth is abstained from."""
    return [
        grade(
            number,
            "answered" if number % 10 else "abstained",
            cell=f"cell {cell}",
            category=number % 4 + 1,
            question=f"How wide is Tür-{number}?",
            transparency="no" if number % 2 else "yes",
            usage=USAGE,
        )
        for cell in range(cells)
        for number in range(1, questions + 1)
    ]


class Report(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.page = self.folder / "report.html"

    def show(self, records, width=1280):
        source = records if isinstance(records, Path) else write_lines(self.folder / "grades.jsonl", records)
        done = bimq("eval", "report", source, "-o", self.page)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.browser.open(self.page, width)
        self.assert_quiet()

    def assert_quiet(self):
        self.assertEqual((self.browser.requests, self.browser.problems), ([self.page.resolve().as_uri()], []))

    def assert_shown(self, text):
        self.assertEqual(self.browser.texts("#shown"), [text])

    def test_plots_put_each_figure_in_its_place(self):
        self.show(matrix(2, 20))
        for section, marks in {"accuracy": 2, "by-category": 8, "against-tokens": 2, "published-figures": 3}.items():
            self.assertEqual(len(self.browser.texts(f"#{section} .estimate")), marks)
        self.assertRegex(self.browser.texts("#accuracy .estimate title")[0], r"^cell 0: 40\.0% \(.*N = 20$")
        dot, tick = self.browser.evaluate(
            "[document.querySelector('#accuracy circle').getAttribute('cx'), "
            "[...document.querySelectorAll('#accuracy text')].find(one => one.textContent == '40%').getAttribute('x')]"
        )
        self.assertEqual(dot, tick)
        self.assertIn("second-hand", self.browser.texts("#published-figures p")[0])

    def test_filters_combine_over_a_full_study(self):
        self.show(matrix(16, 514))
        self.assert_shown("1 to 50 of 8224")
        self.browser.click("#next")
        self.assert_shown("51 to 100 of 8224")
        for control, value, shown in [
            ("#filter-cell", "cell 11", "1 to 50 of 514"),
            ("#filter-outcome", "abstained", "1 to 50 of 51"),
            ("#filter-category", "1", "1 to 25 of 25"),
            ("#filter-failed", "transparency", "Nothing matches."),
            ("#filter-outcome", "All", "Nothing matches."),
            ("#filter-category", "2", "1 to 50 of 129"),
            ("#search", "TÜR-41? wide", "1 to 1 of 1"),
        ]:
            self.browser.fill(control, value)
            self.assert_shown(shown)
        self.browser.click("#list summary")
        self.assertIn("transparency: no", self.browser.texts(".detail .badge"))
        self.assert_quiet()

    def test_all_text_stays_text(self):
        keys = ("cell", "category", "project", "question", "reference", "answer", "judge", "justification")
        calls = {
            text: [{"tool": text, "arguments": {"code": text}, "result": text, "failed": True}] for text in HOSTILE
        }
        self.show([grade(text, usage=USAGE, calls=calls[text], **dict.fromkeys(keys, text)) for text in HOSTILE])
        self.assertEqual(self.browser.texts("#accuracy td:first-child"), sorted(HOSTILE))
        for text in HOSTILE:
            self.browser.fill("#filter-cell", text)
            self.browser.click("#list summary")
            self.assertEqual(self.browser.texts(".passage, .trace b, .result"), [text] * 6)
            self.assertEqual(json.loads(self.browser.texts(".trace pre")[0]), {"code": text})
        self.assertEqual(self.browser.texts("img, iframe"), [])
        self.assertEqual(self.browser.evaluate("[window.ran, document.scripts.length]"), [None, 2])
        self.assert_quiet()

    def test_direction_overrides_are_spelled_out(self):
        self.show([grade(1, answer="12\u202e34\r\nm")])
        self.browser.click("#list summary")
        self.assertEqual(self.browser.texts(".passage"), ["12\\u202e34\nm"])

    def test_the_policy_stops_what_is_added(self):
        self.show(matrix(1, 2))
        (self.folder / "other.js").write_text("window.ran = 1")
        added = '<script>window.ran = 1</script><script src="other.js"></script></body>'
        self.page.write_text(self.page.read_text().replace("</body>", added))
        self.browser.open(self.page)
        self.assertIsNone(self.browser.evaluate("window.ran"))
        self.assertEqual(sum("Content Security Policy" in problem for problem in self.browser.problems), 2)

    def test_an_unfinished_run_says_so_first(self):
        self.show(write_unjudged_run(self.folder / "run"))
        self.assertIn("INCOMPLETE: 2 answers pending", self.browser.texts("header .warning")[0])
        self.assertEqual(self.browser.texts("#list .badge"), ["abstained", "pending", "pending"])

    def test_a_phone_needs_no_sideways_scrolling(self):
        self.show(matrix(2, 20), width=400)
        self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 400)
