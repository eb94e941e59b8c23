"""What earlier releases wrote still opens. The samples in tests/stored are never edited or written anew."""

import hashlib
import json
import shutil
import tempfile
import unittest
from pathlib import Path

from running import FIXTURES, OFFICE, bimq
from scripted_llm import ScriptedLlm
from serving import call, result_of
from study import anyone, lines_of, question_of

PROMPT = FIXTURES.parent.parent / "src" / "agent" / "data" / "prompt.md"
RATED_DOOR = "3scYa54ceravDxown0Gm$n"


class Version1(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(FIXTURES.parent / "stored" / "3045214", self.folder, dirs_exist_ok=True)
        shutil.copy(OFFICE, self.folder)

    def json_of(self, *words, status=0, **options):
        ran = bimq(*words, "--json", cwd=self.folder, **options)
        self.assertEqual(ran.returncode, status, ran.stdout + ran.stderr)
        return json.loads(ran.stdout)

    def with_llm(self, *words):
        """The command's result, and the questions that it asked."""
        with ScriptedLlm("compatible", anyone) as llm:
            result = self.json_of(*words, *llm.options, "--judge", "compatible:judge", env=llm.env)
        self.assertEqual(llm.rejected, [])
        return result, {question_of(request) for request in llm.requests if "grade" not in request.tools}

    def test_a_transcript_replays(self):
        report = self.json_of("verify", "transcript.json", "annex.ifc", "-p", "policy.toml")
        self.assertEqual([report[key] for key in ("holds", "same_model", "same_policy")], [True] * 3)
        self.assertIs(report["same_version"], False)
        answered, abstained = report["exchanges"]
        self.assertEqual([one["status"] for one in answered["calls"]], ["identical"] * 4)
        self.assertEqual([one["id"] for one in answered["citations"]], [RATED_DOOR])
        self.assertEqual(abstained["question"], "What is its rating?")

    def test_a_run_and_its_grades_are_scored(self):
        expected = {"n": 3, "correct": 1, "abstained": 1, "errors": 1, "pending": 0, "grounded_rate": 1}
        tokens = sum(answer["usage"]["input_tokens"] for answer in lines_of(self.folder / "run" / "answers.jsonl"))
        for path in ("run", "run/grades.jsonl"):
            score = self.json_of("eval", "score", path)
            self.assertEqual({key: score[key] for key in expected}, expected)
            self.assertEqual(score["usage"]["input_tokens"]["total"], tokens)

    def test_a_run_is_reported(self):
        self.assertEqual(bimq("eval", "report", "run", cwd=self.folder).returncode, 0)
        page = (self.folder / "run" / "report.html").read_text()
        for text in ("33.3%", "How many spaces", "8 with the porch", "There are 7", "count_class", "Compared."):
            self.assertIn(text, page)

    def test_a_run_resumes(self):
        # A run is tied to its prompt on purpose, and the prompt may change.
        manifest = json.loads((self.folder / "run" / "run.json").read_text())
        manifest["settings"]["prompt_sha256"] = hashlib.sha256(PROMPT.read_bytes()).hexdigest()
        (self.folder / "run" / "run.json").write_text(json.dumps(manifest))
        words = ["questions.csv", "--split", "test", "--augment", "tools", "--tools", "tools", "-o", "run"]
        score, asked = self.with_llm("eval", "run", *words, "--retry-errors")
        self.assertEqual(asked, {"How many walls are there?"})
        self.assertEqual([score[key] for key in ("n", "correct", "errors")], [4, 2, 0])

    def test_lessons_are_not_taken_again(self):
        result, asked = self.with_llm("learn", "questions.csv", "-o", "tools")
        self.assertEqual((result["lessons"], asked), (0, set()))
        counts = {"name": "count_class", "offered": 1, "called": 1, "right": 1, "wrong": 0, "deletion_score": 0}
        self.assertEqual(result["tools"], [counts])

    def test_a_learned_tool_runs(self):
        for arguments, count in [({"class": "IfcDoor"}, "6"), ({"class": "IfcDoor", "storey": "Second Floor"}, "2")]:
            result = result_of(["annex.ifc", "--tools", "tools"], call("count_class", **arguments), cwd=self.folder)
            self.assertEqual(result["content"][0]["text"].split()[0], count)

    def test_each_rule_of_a_policy_holds(self):
        def query(name, *settings, model="annex.ifc", status=0):
            return self.json_of("query", name, model, *settings, "-p", "policy.toml", status=status)

        for model in ("office.ifc", FIXTURES / "legacy-imperial.ifc"):  # Too large, and outside the roots.
            self.assertEqual(query("model_summary", model=model, status=3)["rule"], "allow_sources")
        self.assertEqual(query("spatial_tree", status=3)["rule"], "allow_queries")
        doors = query("elements_by_type", "type=IfcDoor")
        self.assertEqual((doors["policy"]["name"], doors["total"], len(doors["rows"])), ("first-floor", 4, 3))
        self.assertEqual(query("sql", "query=SELECT id FROM elements WHERE type = 'IfcSlab'")["total"], 0)
        (door,) = query("element_detail", f"ids={RATED_DOOR}")["rows"]
        self.assertEqual(door["attributes"], {"OverallWidth": 1.0668})
        self.assertEqual([(one["name"], one["value"]) for one in door["properties"]], [("FireRating", "[ask us]")])
