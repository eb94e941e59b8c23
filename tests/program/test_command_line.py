import csv
import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from running import BIMQ, OFFICE, bimq

FIRE_DOORS = ("query", "elements_by_property", OFFICE, "type=IfcDoor", "storey=Level 3", "property=FireRating")


class CommandLine(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_every_format_and_mcp_give_one_digest(self):
        answer = json.loads(bimq(*FIRE_DOORS, "--json").stdout)
        self.assertIn(answer["digest"], bimq(*FIRE_DOORS).stdout)
        as_csv = bimq(*FIRE_DOORS, "--format", "csv")
        self.assertIn(answer["digest"], as_csv.stderr)
        self.assertEqual([row["tag"] for row in csv.DictReader(as_csv.stdout.splitlines())], ["D302", "D301"])

        arguments = {"type": "IfcDoor", "storey": "Level 3", "property": "FireRating"}
        params = {"name": "bim_elements_by_property", "arguments": arguments}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        served = json.loads(bimq("serve", OFFICE, input=json.dumps(request) + "\n").stdout)
        self.assertEqual(served["result"]["structuredContent"], answer)

    def test_a_match_cites_the_line_of_its_value(self):
        lines = Path(OFFICE).read_text().splitlines()
        row = json.loads(bimq(*FIRE_DOORS, "--json").stdout)["rows"][0]
        self.assertIn(row["id"], lines[row["line"] - 1])
        self.assertIn("EI60", lines[row["match_line"] - 1])
        self.assertIn(lines[row["line"] - 1], bimq("cite", OFFICE, row["id"]).stdout)

    def test_mistakes_exit_with_2_and_print_no_answer(self):
        for words, cause in [
            (("descibe", OFFICE), "describe"),
            (("describe",), "MODEL"),
            (("describe", "absent.ifc"), "absent.ifc"),
            (("describe", self.folder), "folder"),
            (("describe", __file__), "not an IFC file"),
            (("describe", OFFICE, "--format", "xml"), "xml"),
            (("query", "elements_by_type", OFFICE, "storey=Level", "3"), "quotes"),
        ]:
            with self.subTest(words):
                done = bimq(*words)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(cause, done.stderr)

    def test_output_goes_to_a_file_but_never_over_the_model(self):
        self.assertEqual(bimq(*FIRE_DOORS, "-o", self.folder / "doors.json").stdout, "")
        self.assertEqual(json.loads((self.folder / "doors.json").read_text())["total"], 2)
        model = Path(shutil.copy(OFFICE, self.folder))
        (self.folder / "link").symlink_to(model)
        self.assertEqual(bimq("describe", model, "-o", self.folder / "link").returncode, 2)
        self.assertEqual(model.read_bytes(), Path(OFFICE).read_bytes())

    def test_a_full_disk_is_a_system_error(self):
        with Path("/dev/full").open("w") as full:
            done = subprocess.run([BIMQ, *FIRE_DOORS], stdout=full, stderr=subprocess.DEVNULL, check=False)
        self.assertEqual(done.returncode, 5)

    def test_bench_reads_what_it_generates(self):
        row = json.loads(bimq("bench", "--synthetic", 600, "--json").stdout)["rows"][0]
        self.assertEqual(row["elements_kept"], 600 + 4)  # And the project, the building and two storeys.

    def test_queries_lists_parameters_and_an_example(self):
        listed = bimq("queries", "spaces_by_area").stdout
        self.assertIn("max_m2", listed)
        self.assertIn("$ bimq query spaces_by_area", listed)
