"""A full disk, a closed pipe, a signal or an unreadable file leaves each command's older output as it was."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

from capped import caps
from grading import grade, write_lines
from running import BIMQ, FIXTURES, OFFICE, bimq
from scripted_llm import Calls, ScriptedLlm
from speckle_server import SpeckleServer
from study import DATASET, anyone, lines_of

RULES = FIXTURES.parents[1] / "docs/examples/office.ids"
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.getuid() == 0 else {}


def files_in(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def reply(request):
    return Calls(("skip", {"reason": "No need."})) if "propose" in request.tools else anyone(request)


def with_default_signals():
    for number in SIGNALS:
        signal.signal(number, signal.SIG_DFL)


class Writing(unittest.TestCase):
    def setUp(self):
        self.inputs = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.script = reply
        self.llm = self.enterContext(ScriptedLlm("compatible", self.respond))
        self.speckle = SpeckleServer([{"id": "a" * 32, "speckle_type": "Base", "name": "n" * 200}])
        self.addCleanup(self.speckle.close)
        self.ask = ["ask", OFFICE, "How many doors are there?", "-q", *self.llm.options]
        study = [DATASET, *self.llm.options, "--judge", "compatible:judge", "--retries", 0]
        self.studies = {"answers.jsonl": ["eval", "run", *study, "-j", 1], "lessons.jsonl": ["learn", *study]}

    def respond(self, request):
        return self.script(request)

    def writers(self):
        """Each output's name, and the words that come before it."""
        grades = write_lines(self.inputs / "grades.jsonl", [grade(1)])
        query = ["query", "elements_by_type", OFFICE, "-o"]
        return {
            **{f"query.{ending}": query for ending in ("txt", "json", "csv", "xlsx")},
            **{f"plan.{ending}": ["plan", OFFICE, "storey=Level 1", "-o"] for ending in ("svg", "png")},
            **{f"check.{ending}": ["check", OFFICE, RULES, "-o"] for ending in ("txt", "xml", "html", "bcf")},
            **{form: ["export", OFFICE, "--format", form, "-o"] for form in ("sqlite", "csv", "jsonl")},
            "diff.json": ["diff", OFFICE, FIXTURES / "office-2x3.ifc", "-o"],
            "answer.json": [*self.ask, "-o"],
            "transcript.json": [*self.ask, "--transcript"],
            "report.html": ["eval", "report", grades, "--resamples", 100, "-o"],
            "pull.json": ["pull", self.speckle.url + "/projects/p1/models/m1", "-o"],
        }

    def bimq(self, *words, **options):
        return bimq(*words, env=self.llm.env, **options)

    def start(self, *words, **options):
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | options
        return subprocess.Popen([BIMQ, *map(str, words)], env=self.llm.env, text=True, **streams)

    def assert_told(self, done, status, phrase):
        self.assertEqual(done.returncode, status, done.stderr)
        # learn's progress may come first, or a complaint that libxlsxwriter prints itself.
        self.assertRegex(done.stderr, rf"\A(question .*\n|\[ERROR\].*\n)*bimq: .*{phrase}.*\n\Z")
        self.assertNotIn(".part", done.stderr)


class FullDisk(Writing):
    def test_the_older_output_stays(self):
        for name, words in self.writers().items():
            with self.subTest(name):
                self.assertIn(self.bimq(*words, self.out / name).returncode, (0, 1))
                before = files_in(self.out)
                self.assert_told(
                    self.bimq(*words, self.out / name, preexec_fn=caps(FSIZE=100)), 5, "cannot (write|make)"
                )
                self.assertEqual(files_in(self.out), before)

    def test_a_study_keeps_whole_lines_and_resumes(self):
        for journal, words in self.studies.items():
            with self.subTest(journal):
                whole, cut = self.out / f"whole-{journal}", self.out / f"cut-{journal}"
                self.bimq(*words, "-o", whole)
                room = (whole / journal).stat().st_size * 3 // 4
                self.assert_told(self.bimq(*words, "-o", cut, preexec_fn=caps(FSIZE=room)), 5, "cannot write")
                self.assertLess(0, len(lines_of(cut / journal)))
                self.assertEqual(self.bimq(*words, "-o", cut).returncode, 0)
                self.assertEqual(files_in(cut).keys(), files_in(whole).keys())
                self.assertEqual(len(lines_of(cut / journal)), len(lines_of(whole / journal)))

    def test_standard_streams(self):
        with Path("/dev/full").open("w") as full:
            for words in (["describe", OFFICE], ["check", OFFICE, RULES], ["--help"], ["--version"], self.ask):
                with self.subTest(words[0]), self.start(*words, stdout=full) as process:
                    self.assertRegex(process.stderr.read(), r"\Abimq: cannot write the output: No space.*\n\Z")
                self.assertEqual(process.returncode, 5)
            self.assertEqual(self.start("describe", "absent.ifc", stderr=full).wait(), 2)

    def test_an_answer_that_was_paid_for_is_not_lost(self):
        done = self.bimq(*self.ask, "--transcript", self.out / "t.json", preexec_fn=caps(FSIZE=100))
        self.assertIn("There are", done.stdout)
        self.assert_told(self.bimq(*self.ask, "--transcript", self.out / "t.json", "-o", "/dev/full"), 5, "No space")
        self.assertEqual(self.bimq("verify", self.out / "t.json").stdout.count("How many doors"), 1)


class Pipes(Writing):
    def test_a_closed_pipe_ends_it_quietly_with_whole_files(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        writers = self.writers()
        commands = [[*writers[name], self.out / name] for name in ("plan.svg", "transcript.json", "pull.json")]
        commands += [["describe", OFFICE, "--format", form] for form in ("table", "json", "csv", "xlsx")]
        for words in commands:
            with self.subTest(words), self.start(*words, stdout=writer) as process:
                self.assertEqual((process.stderr.read(), process.wait()), ("", -signal.SIGPIPE))
        self.assertEqual(sorted(map(str, files_in(self.out))), ["plan.svg", "pull.json", "transcript.json"])
        self.assertEqual(len(json.loads((self.out / "transcript.json").read_text())["exchanges"]), 1)

    def test_no_file_takes_the_place_of_a_closed_stream(self):
        self.assert_told(self.bimq("describe", OFFICE, preexec_fn=lambda: os.close(1)), 5, "cannot write")
        self.bimq(*self.studies["lessons.jsonl"], "-o", self.out, preexec_fn=lambda: os.close(2))
        self.assertLess(0, len(lines_of(self.out / "lessons.jsonl")))

    def test_standard_output_by_name_is_not_replaced(self):
        log = self.out / "log"
        log.write_text("earlier\n")
        with log.open("a") as file:
            self.start("rules", "-o", "/dev/stdout", stdout=file, stderr=None).wait()
        self.assertEqual(log.read_text(), "earlier\n" + bimq("rules").stdout)


class Signals(Writing):
    def interrupt(self, words, number, has_begun):
        with self.start(*words, preexec_fn=with_default_signals) as process:
            while not has_begun():
                self.assertIsNone(process.poll())
                time.sleep(0.001)
            process.send_signal(number)
            self.assertRegex(process.stderr.read(), r"\A(question .*\n)*\Z")
        self.assertEqual(process.returncode, -number)

    def hang_at_request(self, count):
        """Gives a test for whether it hangs."""
        hanging, first = threading.Event(), len(self.llm.requests)

        def script(request):
            if len(self.llm.requests) - first == count:
                hanging.set()
                self.llm.closing.wait()
            return reply(request)

        self.script = script
        return hanging.is_set

    def test_an_export_in_full_flow(self):
        for number in range(200):
            shutil.copy(OFFICE, self.inputs / f"{number}.ifc")
        for form in ("sqlite", "csv", "jsonl"):
            options = ["--format", form, "-o", self.out / form]
            self.bimq("export", OFFICE, *options)
            before = files_in(self.out)
            for number in SIGNALS:
                with self.subTest(form=form, signal=number):
                    self.interrupt(["export", self.inputs, *options], number, lambda: any(self.out.glob("*.part")))
                    self.assertEqual(files_in(self.out), before)

    def test_an_older_transcript_stays(self):
        words = [*self.ask, "--transcript", self.out / "t.json", "-o", self.out / "a.txt"]
        self.bimq(*words)
        before = files_in(self.out)
        for number in SIGNALS:
            self.interrupt(words, number, self.hang_at_request(2))
            self.assertEqual(files_in(self.out), before)

    def test_a_study_resumes(self):
        for journal, words in self.studies.items():
            for number in SIGNALS:
                self.interrupt([*words, "-o", self.out / journal], number, self.hang_at_request(2))
            self.script = reply
            self.assertEqual(self.bimq(*words, "-o", self.out / journal).returncode, 0)
            self.assertLess(0, len(lines_of(self.out / journal / journal)))
        self.assertEqual(list(self.out.rglob("*.part")), [])


class Permissions(Writing):
    def setUp(self):
        super().setUp()
        for folder in (self.inputs, self.out):
            folder.chmod(0o777)
        # Another user may not be able to reach the checkout.
        self.program = shutil.copy(BIMQ, self.inputs) if NOBODY else BIMQ
        self.copies = {
            source: shutil.copy(source, self.inputs) for source in (OFFICE, RULES, FIXTURES / "office-2x3.ifc")
        }

    def as_user(self, *words):
        return self.bimq(
            *(self.copies.get(word, word) for word in words), executable=self.program, cwd=self.inputs, **NOBODY
        )

    def test_an_unreadable_input(self):
        writers = self.writers()
        for path in (self.copies[OFFICE], self.inputs / "grades.jsonl"):
            Path(path).chmod(0)
        del writers["pull.json"]
        for name, words in writers.items():
            with self.subTest(name):
                done = self.as_user(*words, self.out / name)
                self.assertEqual(done.returncode, 2)
                self.assertRegex(done.stderr, r"\Abimq: (.*:\n)?.*: cannot open: Permission denied\n\Z")
                self.assertEqual(files_in(self.out), {})
        (self.inputs / "grades.jsonl").unlink()
        self.assert_told(self.as_user("describe", self.inputs), 2, "office.ifc: cannot open: Permission denied")
        self.assert_told(self.as_user("describe", FIXTURES / "office-2x3.ifc", "-p", OFFICE), 2, "Permission denied")

    def test_a_folder_that_cannot_be_written(self):
        self.out.chmod(0o555)
        for name, words in self.writers().items():
            with self.subTest(name):
                self.assert_told(self.as_user(*words, self.out / name), 5, f"{name}: cannot write: Permission denied")
        self.assertEqual(self.llm.requests, [])
