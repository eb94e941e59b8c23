"""The export script, run on a stand-in for Revit's API, and bimq on what it writes."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from revit_api import SCRIPT, house
from running import bimq

SCHEMA = SCRIPT.parent / "bimq-revit.schema.json"


class RevitJson(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.document = house(self.folder / "house.rvt")
        self.model = self.document.export()

    def answer(self, *words):
        ran = bimq(*words, "--json")
        self.assertEqual(ran.returncode, 0, ran.stderr)
        return json.loads(ran.stdout)

    def select(self, query, *options):
        return [tuple(row.values()) for row in self.answer("sql", self.model, query, *options)["rows"]]

    def test_both_hosts_write_the_same_valid_file(self):
        text = self.model.read_text()
        checked = subprocess.run(["jsonschema", "-i", self.model, SCHEMA], capture_output=True, text=True, check=False)
        self.assertEqual(checked.returncode, 0, checked.stderr)
        self.assertEqual(self.document.export("Dynamo").read_text(), text)

    def test_holds_the_building_as_it_stands(self):
        self.assertEqual(
            self.select(
                "SELECT type, name, storey_name, space_name, family FROM elements "
                "WHERE is_a(type, 'IfcElement') ORDER BY 2"
            ),
            [
                ("IfcDoor", "Door", "EG", None, "Single"),
                ("IfcBuildingElementProxy", "Oven", "EG", "1", None),
                ("IfcWall", "Wall", "EG", None, "Basic Wall"),
            ],
        )
        spaces = self.answer("query", "spaces_by_area", self.model)
        self.assertEqual(
            [(row["name"], row["long_name"], row["area_m2"]) for row in spaces["rows"]], [("1", "Küche", 12.5)]
        )
        self.assertIn("1 of 2", " ".join(spaces["notes"]))
        self.assertEqual([row["elevation_m"] for row in self.answer("describe", self.model)["rows"]], [0, 3])

    def test_values_are_si_and_materials_whole(self):
        values = {name: rest for name, *rest in self.select("SELECT name, value, unit FROM properties")}
        self.assertEqual(
            [values[name] for name in ("Width", "Volume", "Structural", "Kosten", "Noise", "Phase")],
            [[0.9, "m"], [2.9, "m3"], [1, None], [4711, None], [2, "sones"], ["New", None]],
        )
        self.assertEqual(self.select("SELECT DISTINCT name, thickness FROM layers"), [("Brick", 0.24), (None, 0.05)])
        door = self.answer("query", "elements_by_property", self.model, "type=IfcDoor", "property=FireRating")["rows"][
            0
        ]
        detail = self.answer("query", "element_detail", self.model, f"ids={door['id']}")["rows"][0]
        self.assertEqual(
            [(one["name"], one["fraction"]) for one in detail["materials"]], [("Oak", 0.75), ("Glass", 0.25)]
        )

    def test_ids_are_those_of_revits_ifc_export(self):
        # A pair that Revit gave, as published in The Building Coder, "UniqueId versus DWF and IFC GUID".
        self.document.ProjectInformation.UniqueId = "60f91daf-3dd7-4283-a86d-24137b73f3da-0001fd0b"
        self.assertEqual(
            json.loads(self.document.export().read_text())["project"]["ifc_guid"], "1W_HslFTT2WwXj91DxSWxH"
        )

    def test_a_file_saved_again_answers_alike_and_cites_its_lines(self):
        content = json.loads(self.model.read_text())
        query = (
            "SELECT type, storey_name, pset, p.name, value FROM elements JOIN properties p USING (id) ORDER BY 1, 4, 5"
        )
        clean = self.select(query)
        for encoding, options in [
            ("utf-8-sig", {"indent": 2}),
            ("utf-16", {"indent": "\t", "sort_keys": True}),
            ("ascii", {}),
        ]:
            text = json.dumps(content, **options).replace("\n", "\r\n")
            self.model.write_bytes(text.encode(encoding))
            self.assertEqual(self.select(query), clean)
            for row in self.answer("query", "elements_by_type", self.model, "type=IfcProduct")["rows"]:
                statement = self.answer("cite", self.model, row["id"])["rows"][0]["statement"]
                self.assertEqual(json.loads(statement)["ifc_guid"], row["id"])
                self.assertEqual(text[: text.index(statement)].count("\n") + 1, row["line"])

    def test_no_record_shows_what_a_policy_withholds(self):
        policy = self.folder / "p.toml"
        policy.write_text(
            'name = "p"\n[deny_properties]\nproperties = ["Kosten"]\n[redact_properties]\nproperties = ["FireRating"]\n'
        )
        code = "t = {} for ref = 1, 99 do x = bim.entity(ref) t[#t + 1] = x and x.statement end return t"
        shown = bimq("run", self.model, "-", "--json", input=code).stdout
        self.assertTrue("4711" in shown and "EI30" in shown)
        shown = bimq("run", self.model, "-", "--json", "-p", policy, input=code).stdout
        self.assertIn("Width", shown)
        self.assertNotRegex(shown, "4711|Kosten|EI30")

    def test_a_fault_is_named_with_its_line(self):
        head = '{"format": "bimq-revit", "version": 1, "elements": [\n'
        for text, cause in [
            (head + '{"name": "x"}]}', ':2: this element has no "unique_id"'),
            (head + '{"unique_id": "a",\n"level": 311}]}', ':3: "level" must be text'),
            (head + '{"unique_id": "a", "parameters": {"A": [{"name": "n", "value": []}]}}]}', ":2: a parameter's"),
            (head + '{"unique_id": "a"', ":2: "),
            (head + "[" * 100_000, "nest"),
            (head.replace("1", "2") + "]}", "version 1"),
            (head + "]}", "no part of a building"),
        ]:
            self.model.write_text(text)
            ran = bimq("describe", self.model)
            self.assertEqual(ran.returncode, 2)
            self.assertIn(cause, ran.stderr)
