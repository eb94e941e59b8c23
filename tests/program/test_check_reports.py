"""A check as JUnit, BCF and a page."""

import tempfile
import unittest
import xml.etree.ElementTree as ET
import zipfile
from pathlib import Path

from check_sample import HOSTILE, failures_of, write_rules
from running import FIXTURES, OFFICE, bimq


class Reports(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.rules = write_rules(self.folder)

    def report(self, name, *options, model=OFFICE, status=1):
        ran = bimq("check", model, self.rules, "-o", self.folder / name, *options)
        self.assertEqual(ran.returncode, status, ran.stderr)
        return self.folder / name

    def policy(self, rules):
        (self.folder / "p.toml").write_text(f'name = "p"\n{rules}\n')
        return ["-p", self.folder / "p.toml"]

    def test_junit_has_a_case_for_each_verdict(self):
        root = ET.parse(self.report("r.xml")).getroot()
        cases = {case.get("classname"): [child.tag for child in case] for case in root.iter("testcase")}
        self.assertEqual(cases, {HOSTILE: ["failure"], "Walls are named": [], "There is a ramp": ["failure"]})
        self.assertEqual([root.get(count) for count in ("tests", "failures", "errors")], ["3", "2", "0"])
        listed = root.find(".//failure").text.splitlines()
        self.assertEqual([line.split()[0] for line in listed], [row["id"] for row in failures_of(self.rules)])
        self.assertRegex(listed[0], r"office\.ifc:\d+")

    def test_what_is_withheld_is_neither_a_pass_nor_a_failure(self):
        policy = self.policy('[deny_properties]\nproperties = ["FireRating"]')
        root = ET.parse(self.report("r.txt", "--format", "junit", *policy)).getroot()
        self.assertEqual([child.tag for child in root.find(".//testcase")], ["error"])
        self.assertIn("not checkable", self.report("r.html", *policy).read_text())

    def test_bcf_selects_each_failing_element_once_and_is_the_same_each_time(self):
        with zipfile.ZipFile(self.report("r.bcf")) as archive:
            parts = {name: ET.fromstring(archive.read(name)) for name in archive.namelist()}
        self.assertEqual(parts["bcf.version"].get("VersionId"), "2.1")
        selected = [one.get("IfcGuid") for part in parts.values() for one in part.iterfind(".//Selection/Component")]
        self.assertEqual(sorted(selected), [row["id"] for row in failures_of(self.rules)])
        topics = {name: part.find("Topic") for name, part in parts.items() if name.endswith("markup.bcf")}
        self.assertEqual(len(topics), 4)
        self.assertTrue(all(name == f"{topic.get('Guid')}/markup.bcf" for name, topic in topics.items()))
        self.assertEqual(sum(topic.findtext("Title").startswith(HOSTILE) for topic in topics.values()), 3)
        self.assertEqual(sum(part.find("PerspectiveCamera") is not None for part in parts.values()), 3)
        self.assertEqual(self.report("again.bcfzip").read_bytes(), (self.folder / "r.bcf").read_bytes())

    def test_no_report_shows_withheld_shapes_or_passes_for_whole_when_capped(self):
        policy = self.policy('[deny_properties]\nproperties = ["Geometry.*"]\n[max_results]\nlimit = 2')
        page = self.report("r.html", *policy).read_text()
        self.assertNotIn("<figure>", page)
        with zipfile.ZipFile(self.report("r.bcf", *policy)) as archive:
            topics = "".join(archive.read(name).decode() for name in archive.namelist())
        self.assertNotIn("Camera", topics)
        for text in (page, topics, self.report("r.xml", *policy).read_text()):
            self.assertIn("Only 2 of ", text)

    def test_other_formats_are_reported_too(self):
        for name in ("r.xml", "r.html", "r.bcf"):
            self.assertTrue(self.report(name, model=FIXTURES / "clinic.gbxml").stat().st_size)

    def test_only_check_has_these_formats(self):
        for options in (["--format", "bcf"], ["--format", "html"], ["--format", "junit"]):
            self.assertEqual(bimq("describe", OFFICE, *options).returncode, 2)
