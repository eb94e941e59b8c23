"""`bimq eval score` on examples worked by hand, and where `bimq eval report` writes."""

import csv
import io
import json
import random
import tempfile
import unittest
from pathlib import Path

from grading import grade, write_lines, write_unjudged_run
from running import bimq

# 3 right, 2 wrong, 1 abstention and 2 errors. What is not answered is not right, whatever its grades.
WORKED = [
    grade(1, project="a", grounded=True),
    grade(2, project="a", grounded=True),
    grade(3, project="a", faithfulness="no", grounded=False),
    grade(4, "abstained", project="b", grounded=True),
    grade(5, category=2, project="b", grounded=True),
    grade(6, category=2, project="b", completeness="na"),
    grade(7, "error", category=2, project="b", grounded=False),
    grade(8, "error", category=3, project="b"),
]
USAGE = {"input_tokens": 10_000, "cached_tokens": 6_000, "cache_write_tokens": 1_000, "output_tokens": 500}


def cell(name, outcomes, **more):
    """A letter for each question: right, wrong, abstained or error."""
    statuses = {"r": "answered", "w": "answered", "a": "abstained", "e": "error"}
    return [
        grade(number, statuses[letter], cell=name, relevance="no" if letter == "w" else "yes", **more)
        for number, letter in enumerate(outcomes)
    ]


class Scoring(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def file(self, records, name="grades.jsonl"):
        return write_lines(self.folder / name, records)

    def output(self, *words):
        done = bimq("eval", "score", *words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def score(self, *words):
        return json.loads(self.output(*words, "--json"))

    def assert_has(self, found, **expected):
        self.assertEqual({key: found[key] for key in expected}, expected)

    def assert_refused(self, cause, *words):
        done = bimq("eval", *words)
        self.assertEqual(done.returncode, 2)
        self.assertIn(cause, done.stderr)

    def test_worked_example(self):
        score = self.score(self.file(WORKED))
        self.assert_has(score, n=6, correct=3, accuracy=0.5, errors=2, accuracy_counting_errors=3 / 8, pending=0)
        # Of 64 equal chances, 1 gives no success and 7 at most one: 2.5% lies between.
        self.assert_has(score, ci95=[1 / 6, 5 / 6], abstention_rate=1 / 6, grounded_rate=3 / 4)
        self.assert_has(score["by_category"]["2"], n=2, accuracy=0.5, accuracy_counting_errors=1 / 3)
        self.assert_has(score["by_category"]["3"], n=0, accuracy=None, ci95=None, accuracy_counting_errors=0)
        self.assert_has(score["by_project"]["a"], n=3, correct=2)
        self.assert_has(score["by_criterion"]["completeness"], yes=4, no=0, na=1, pass_rate=0.8)

    def test_nothing_graded_is_no_zero(self):
        self.assert_has(self.score(self.file([grade(1, "error")])), n=0, accuracy=None, abstention_rate=None)

    def test_pending_is_outside_n_and_said(self):
        run = write_unjudged_run(self.folder / "run")
        self.assert_has(self.score(run), n=1, pending=2, errors=0)
        self.assertIn("INCOMPLETE: 2 answers pending", self.output(run))
        self.assertIn("INCOMPLETE", bimq("eval", "score", run, "--format", "csv").stderr)

    def test_cells_are_paired_and_never_pooled(self):
        score = self.score(self.file(cell("a", "rrrrrrrrrwrwerr") + cell("b", "wwwwwwwwarrare")))
        self.assertFalse({"n", "accuracy", "by_category"} & score.keys())
        self.assertEqual([one["n"] for one in score["cells"]], [14, 13])
        [pair] = score["comparisons"]
        self.assert_has(pair, a="a", b="b", n=12, only_a=9, only_b=1, both=1, neither=1, p_value=22 / 1024)

    def test_an_id_for_another_question_is_no_pair(self):
        paths = [self.file(cell("same", "rw", question=text), f"{text}.jsonl") for text in ("doors", "walls")]
        score = self.score(*paths)
        self.assertEqual([one["cell"] for one in score["cells"]], [f"{path}: same" for path in paths])
        self.assert_has(score["comparisons"][0], n=0, mismatched=2, p_value=None)

    def test_cached_input_has_its_own_price(self):
        records = cell("a", "rwe", llm="x:a", usage=USAGE, steps=4) + cell("b", "r", llm="x:b", usage=USAGE)
        path = self.file(records)
        a, b = self.score(path, "--price", "x:a=3,15,0.3,3.75", "--price", "1,2")["cells"]
        # 3,000 x 3 + 6,000 x 0.3 + 1,000 x 3.75 + 500 x 15
        self.assert_has(a["usage"]["cost"], mean=0.02205, total=0.06615)
        self.assert_has(a["usage"]["steps"], mean=4, total=12)
        self.assert_has(b["usage"]["cost"], total=0.011)
        partly = self.score(path, "--price", "x:a=3,15")
        self.assertIsNone(partly["cells"][1]["usage"]["cost"])
        self.assertIn("missing for b", partly["notes"][0])

    def test_bad_options_are_refused(self):
        path = self.file(WORKED)
        for price in ("3", "3,,15", "3,x", "3,-1", "1,2,3,4,5", "3,15,", "other=3,15"):
            self.assert_refused("--price", "score", path, "--price", price)
        self.assert_refused("--resamples", "score", path, "--resamples", "0")
        self.assert_refused("twice", "score", path, path)

    def test_row_order_and_threads_change_nothing(self):
        dice = random.Random(1)
        records = [one for name in "abc" for one in cell(name, dice.choices("rwae", k=200))]
        for record in records:
            record.update(category=dice.randint(1, 4), usage={"seconds": dice.random()})
        before = self.output(self.file(records), "--json", "--threads", 1)
        dice.shuffle(records)
        self.assertEqual(self.output(self.file(records), "--json", "--threads", 3), before)

    def test_table_and_csv_keep_text_as_text(self):
        path = self.file([{**record, "cell": "=1+1\x1b[2J"} for record in WORKED])
        table = self.output(path)
        self.assertRegex(table, r"6 +3 +50\.0% +16\.7 to 83\.3 +16\.7% +2 +37\.5%")
        self.assertNotIn("\x1b", table)
        rows = list(csv.DictReader(io.StringIO(self.output(path, "--format", "csv"))))
        self.assertEqual([row["by"] for row in rows], ["all", *["category"] * 3, *["project"] * 2])
        self.assert_has(rows[0], cell="'=1+1\x1b[2J", accuracy="0.5")

    def test_report_goes_into_the_run_and_over_no_input(self):
        run = write_unjudged_run(self.folder / "run")
        self.assertEqual(bimq("eval", "report", run).returncode, 0)
        self.assertIn("INCOMPLETE", (run / "report.html").read_text())
        self.assert_refused("is an input", "report", run, "-o", run / "answers.jsonl")
        path = self.file(WORKED)
        self.assert_refused("is an input", "score", path, "-o", path)
        self.assert_refused("-o", "report", path)
