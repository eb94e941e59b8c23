"""`bimq eval run` and `eval judge`, against the scripted server."""

import csv
import io
import json
import shutil
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from grading import CRITERIA
from running import BIMQ, FIXTURES, OFFICE, bimq
from scripted_llm import Calls, Fail, ScriptedLlm, Slow
from study import DATASET, anyone, counter, grader, lines_of, question_of


class Study(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = self.folder / "run"

    def call(self, script, *words, status=0):
        with ScriptedLlm("compatible", script) as llm:
            self.ran = bimq("eval", *words, *llm.options, "--retries", 0, env=llm.env)
        self.assertEqual(self.ran.returncode, status, self.ran.stderr)
        self.assertEqual(llm.rejected, [])
        return llm.requests

    def answer(self, *options, script=counter, dataset=DATASET, status=0):
        return self.call(script, "run", dataset, "-o", self.out, *options, status=status)

    def judge(self, *options, script=grader, status=0):
        return self.call(script, "judge", self.out, *options, status=status)

    def score(self, path=None):
        ran = bimq("eval", "score", path or self.out, "--json")
        self.assertEqual(ran.returncode, 0, ran.stderr)
        score = json.loads(ran.stdout)
        return score["correct"], score["n"], score["errors"]

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path


class Chain(Study):
    def test_run_kill_resume_judge_score_report(self):
        stuck = threading.Event()

        def hangs_at_the_third(request):
            if "columns" not in question_of(request):
                return counter(request)
            stuck.set()
            return Slow(60, "late")

        with ScriptedLlm("compatible", hangs_at_the_third) as llm:
            words = ["eval", "run", DATASET, "-o", self.out, "-j", "1", *llm.options]
            with subprocess.Popen([BIMQ, *words], env=llm.env) as running:
                self.assertTrue(stuck.wait(60))
                self.assertIn("another bimq", bimq(*words, env=llm.env).stderr)
                running.kill()
        done = {answer["question"] for answer in lines_of(self.out / "answers.jsonl")}
        self.assertEqual(len(done), 3)
        with (self.out / "answers.jsonl").open("a") as file:
            file.write('{"cell": "cut sh')

        asked = {question_of(request) for request in self.answer()}
        self.assertEqual((len(asked), asked & done), (3, set()))
        self.assertEqual(sorted(answer["id"] for answer in lines_of(self.out / "answers.jsonl")), list("123456"))
        self.assertEqual(self.answer(), [])

        self.assertEqual(len(self.judge()), 5)
        self.assertEqual(self.judge(), [])
        self.assertEqual(self.score(), (4, 6, 0))
        self.assertEqual(self.score(self.out / "grades.jsonl"), (4, 6, 0))
        self.assertEqual(bimq("eval", "report", self.out).returncode, 0)
        self.assertIn("How many stairs", (self.out / "report.html").read_text())

    def test_one_command_runs_a_matrix_and_scores_it(self):
        tools = self.write(
            "t/count_class.lua", "-- Counts.\n-- @param class text\nreturn function(a) return #bim.select(a.class) end"
        )
        matrix = ["--mode", "adaptive,static", "--augment", "none,docs,builtin,tools", "--tools", tools.parent]
        self.answer(*matrix, "--llm", "compatible:other", "--judge", "compatible:judge", "--json", script=anyone)
        cells = json.loads(self.ran.stdout)["cells"]
        self.assertEqual(len(cells), 16)
        used = {
            a["cell"].split(":")[1] for a in lines_of(self.out / "answers.jsonl") if "count_class" in str(a["calls"])
        }
        self.assertEqual(used, {"scripted/adaptive/tools", "other/adaptive/tools"})

    def test_the_answering_side_sees_no_reference_or_category(self):
        dataset = self.write("q.csv", "question,ground_truth,category\nHow many doors are there?,TRUTH,KIND\n")
        for request in self.answer("--model", OFFICE, dataset=dataset):
            self.assertNotRegex(request.raw, "TRUTH|KIND")
        self.assertRegex(self.judge()[0].raw, "KIND.*TRUTH")

    def test_only_errors_are_retried_and_graded_again(self):
        self.answer(script=lambda request: Fail(500) if "doors" in question_of(request) else counter(request))
        self.judge(script=lambda request: "Fine." if "windows" in request.raw else grader(request))
        self.assertEqual(self.score(), (2, 4, 2))
        self.assertEqual(self.answer(), [])
        self.assertEqual(
            {question_of(request) for request in self.answer("--retry-errors")}, {"How many doors are there?"}
        )
        self.assertEqual(len(self.judge()), 2)
        self.assertEqual(self.score(), (4, 6, 0))

    def test_a_bad_key_stops_the_study(self):
        dataset = self.write("q.csv", "question\n" + "Why?\n" * 100)
        self.assertLess(len(self.answer("--model", OFFICE, dataset=dataset, script=lambda _: Fail(401), status=5)), 30)

    def test_a_resume_with_other_settings_is_refused(self):
        model = shutil.copy(OFFICE, self.folder)
        dataset = self.write("q.csv", "id,question,model\n1,Why?,office.ifc\n2,How?,office\n")
        self.answer(dataset=dataset)
        for options, cause in [
            (["--max-steps", 3], "max_steps was 25"),
            (["--mode", "static"], "cells"),
            (["--id", 1], "questions"),
        ]:
            self.assertEqual(self.answer(*options, dataset=dataset, status=2), [])
            self.assertIn(cause, self.ran.stderr)
        Path(model).write_text(Path(model).read_text().replace("EI60", "EI90"))
        self.answer(dataset=dataset, status=2)
        self.assertIn("models", self.ran.stderr)
        self.out = self.folder
        self.answer(dataset=dataset, status=2)
        self.assertIn("other files", self.ran.stderr)


class Datasets(Study):
    def chosen(self, dataset, *options):
        shutil.rmtree(self.out, ignore_errors=True)
        self.answer(*options, dataset=dataset)
        return lines_of(self.out / "questions.jsonl")

    def test_reads_the_published_layouts(self):
        shutil.copy(FIXTURES / "office.ifc", self.write("d/projects/a/arc.ifc", ""))
        rows = "".join(
            f"{n},Why?,So.,{'mep' if n == 9 else 'arc'},{'b' if n == 8 else 'a'},{n % 2 + 1}\n" for n in range(2, 10)
        )
        v2 = self.write("d/questions/ifc-bench-v2.csv", "id,question,ground_truth,ifc_model,project,category\n" + rows)
        v1 = self.write("d/questions/ifc-bench-v1.csv", "question,answer,ifc_model,project\nWhy?,So.,arc,a\n")
        self.write("d/questions/eval-split-x.csv", "id,split\n2,train\n3,test\n4,test\n5,test\n6,train\n7,train\n")
        root = v2.parent.parent

        self.assertEqual(self.answer(dataset=root, status=2), [])
        self.assertRegex(self.ran.stderr, r"(?s)a/mep.ifc \(1 question\).*b/arc.ifc")
        self.assertFalse(self.out.exists())
        for options, ids in [
            (["--split", "test"], "345"),
            (["--split", "test", "--category", 2], "35"),
            (["--id", "7,2"], "27"),
        ]:
            self.assertEqual([question["id"] for question in self.chosen(root, *options)], list(ids))
        two, three = ({q["id"] for q in self.chosen(v2, "--split", "train,test", "--sample", n)} for n in (2, 3))
        self.assertTrue(len(two) == 2 and two < three)
        self.assertEqual(self.chosen(v1)[0]["reference"], "So.")
        self.answer("--split", "tset", dataset=root, status=2)
        self.assertIn("test", self.ran.stderr)

    def test_a_file_as_a_spreadsheet_saves_it_reads_as_the_clean_one(self):
        rows = [["id", "question", "ground_truth"], ["1", 'Größe; "m²", oder?', "a\nb"], ["2", "Why?", ""]]

        def saved(separator=",", header=rows[0], end="\r\n", tail=()):
            text = io.StringIO()
            csv.writer(text, delimiter=separator).writerows(row + list(tail) for row in [header, *rows[1:], [""] * 3])
            return text.getvalue().replace("\r\n", "\n").replace("\n", end)

        clean = self.chosen(self.write("q.csv", saved(end="\n")), "--model", OFFICE)
        self.assertEqual([clean[0]["question"], clean[0]["reference"]], rows[1][1:])
        for content in [
            saved().encode("utf-8-sig"),
            saved(";", end="\r"),
            "sep=;\r\n" + saved(";"),
            "Our questions, 2027\n\n" + saved(";").replace("\n2;", "\n2.0;"),
            saved("\t").encode("utf-16"),
            "\n" + saved(header=["ID", " Question ", "Ground Truth"], tail=["", ""]).rstrip(),
        ]:
            self.assertEqual(self.chosen(self.write("q.csv", content), "--model", OFFICE), clean, content)
        for content, cause in [
            (saved().encode("cp1252"), "q.csv:2: this is not UTF-8"),
            ('id,question\n1,"a\nb"\n2,"Why?\n', "q.csv:4: a quotation mark is never closed"),
            ("id,question\n1,Why, then?\n", "q.csv:2: this row has more cells"),
            ("id,question\n1,Why?\n1,How?\n", "q.csv:3: the id"),
            ("id,text\n1,Why?\n", "no column called question"),
            ("", "no rows"),
        ]:
            self.answer("--model", OFFICE, dataset=self.write("q.csv", content), status=2)
            self.assertIn(cause, self.ran.stderr)


class Judging(Study):
    def test_the_judge_may_find_an_abstention_or_reply_in_json(self):
        self.answer("--id", "1,2")
        verdict = {"reason": "r", "abstention": False} | dict.fromkeys(CRITERIA, "Yes")
        script = [Calls(("grade", verdict | {"relevance": "maybe"})), f"```json\n{json.dumps(verdict)}\n```"]
        self.judge("-j", 1, script=[*script, Calls(("grade", verdict | {"abstention": True}))])
        self.assertEqual([grade["status"] for grade in lines_of(self.out / "grades.jsonl")], ["answered", "abstained"])
        self.assertEqual(self.score(), (1, 2, 0))

    def test_grades_another_systems_answers(self):
        answers = self.write("theirs.csv", "id,answer\n1,21 doors\n2,30 windows\n6,\n")
        self.assertEqual(len(self.judge("--answers", answers, "--dataset", DATASET)), 2)
        self.assertEqual(self.score(), (1, 3, 0))
        self.judge("--answers", self.write("theirs.csv", "id,answer\n77,x\n"), "--dataset", DATASET, status=2)
        self.assertIn("theirs.csv:2", self.ran.stderr)

    def test_imports_grades_whole_or_not_at_all(self):
        self.answer("--id", "1,2")
        header = "ID;Abstention;Faithfulness;Completeness;Transparency;Relevance\n1;FALSE;Yes;Yes;Yes;Yes\n"
        for row, status in [("2;FALSE;Yes;;Yes;Yes", 2), ("3;TRUE;;;;", 2), ("2;FALSE;Yes;Na;Yes;Yes", 0)]:
            ran = bimq("eval", "judge", self.out, "--grades", self.write("g.csv", header + row))
            self.assertEqual(ran.returncode, status, ran.stderr)
            self.assertEqual(len(lines_of(self.out / "grades.jsonl")), 0 if status else 2)
        self.assertEqual(self.score(), (1, 2, 0))
        self.judge(status=2)
        self.judge("--regrade")
        self.assertEqual(self.score(), (2, 2, 0))
